import { EngineError } from '../protocol/errors.ts';

const LONGEST_NAME = 255;

/** An alias may hold capitals, and an index may not. */
export function checkName(kind: 'index' | 'alias', name: string): void {
  const refuse = (rule: string) =>
    new EngineError(400, `invalid_${kind}_name_exception`, `invalid ${kind} name [${name}]: it ${rule}`);
  if (kind === 'index' && name !== name.toLowerCase()) throw refuse('must be lower case');
  if (/[\\/*?"<>|,#:\s\p{Cc}]/u.test(name))
    throw refuse('must hold no space and none of \\ / * ? " < > | , # :');
  if (/^[-_+]|^\.{0,2}$/.test(name)) throw refuse('must not be empty, . or .., or start with -, _ or +');
  if (Buffer.byteLength(name) > LONGEST_NAME) throw refuse(`must not be longer than ${LONGEST_NAME} bytes`);
}
