import { EngineError } from '../../protocol/errors.ts';

/** UTF-8 that can be read at any offset: the user's own file, or a copy that was decompressed or converted. */
export interface Text {
  /** Of the user's file. */
  readonly name: string;
  /** A path, or the bytes themselves. */
  readonly source: string | Uint8Array;
  /** Where the text starts, after any byte order mark. */
  readonly start: number;
  /** Where it ends. What lies beyond is never read. */
  readonly bytes: number;
  /** Set for the one kind of file that is no text, and yet is read where it is. */
  readonly isParquet?: boolean;
}

export const ENCODING_EXCEPTION = 'encoding_exception';

export function notInEncoding(place: string, encoding: string): EngineError {
  const advice =
    'name its encoding in the preview or with --encoding, such as windows-1252, utf-16le, shift_jis or gbk';
  return new EngineError(400, ENCODING_EXCEPTION, `${place}: this is not ${encoding} text; ${advice}`);
}
