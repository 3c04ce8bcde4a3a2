import { badRequest, EngineError, type RequestPath } from '../protocol/errors.ts';
import { JavaException } from './runtime/exceptions.ts';
import { CompileFault } from './syntax/tree.ts';

const TOO_DEEP = {
  compile: 'the script is nested too deeply',
  runtime: 'the script recurses too deeply, or a collection holds itself',
};

type Phase = keyof typeof TOO_DEEP;

function reasonFor(error: unknown, phase: Phase): string | undefined {
  if (error instanceof JavaException) return String(error);
  if (error instanceof CompileFault) return error.message;
  if (error instanceof EngineError && error.type === 'illegal_argument_exception') return error.message;
  return error instanceof RangeError && error.message.includes('call stack') ? TOO_DEEP[phase] : undefined;
}

function describePlace(source: string, at: number): string {
  const lines = source.slice(0, at).split('\n');
  const before = lines[lines.length - 1];
  const [after] = source.slice(at, at + 30).split('\n');
  const excerpt = after ? `at [${after}]` : `after [${before.slice(-30)}]`;
  return `at line ${lines.length}, column ${before.length + 1}, ${excerpt}`;
}

/** Turns a fault of the script's into a 400 that points at it. A cancellation, or a fault of ours, passes through. */
export function explain(
  error: unknown,
  phase: Phase,
  source: string,
  path: RequestPath = [],
  at = 0,
): unknown {
  const reason = reasonFor(error, phase);
  if (reason === undefined) return error;
  const place = describePlace(source, error instanceof CompileFault ? error.at : at);
  const explained = badRequest(`${phase} error in the script ${place}: ${reason}`, path, 'script_exception');
  return Object.assign(explained, { cause: error });
}

/** Whether a run ended in an exception, and not at a limit, so that runs on other documents are worth trying. */
export const endedInException = (error: unknown) =>
  error instanceof Error && error.cause instanceof JavaException;
