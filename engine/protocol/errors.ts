/** The keys that lead from the top of a request to one of its parts. */
export type RequestPath = readonly (string | number)[];

/** Elasticsearch's error shape, plus `path`, by which an editor underlines the fault. */
export interface ErrorBody {
  readonly error: ErrorCause & { readonly root_cause: readonly ErrorCause[] };
  readonly status: number;
}

export interface ErrorCause {
  readonly type: string;
  readonly reason: string;
  readonly path?: RequestPath;
}

/** A failure that is explained to the user. Any other error is a fault of ours, and a 500. */
export class EngineError extends Error {
  readonly status: number;
  /** Elasticsearch's name for the failure, such as `index_not_found_exception`. */
  readonly type: string;
  readonly path?: RequestPath;

  constructor(status: number, type: string, reason: string, options?: ErrorOptions & { path?: RequestPath }) {
    super(reason, options);
    this.status = status;
    this.type = type;
    this.path = options?.path;
  }

  static from(error: unknown): EngineError {
    if (error instanceof EngineError) return error;
    const reason = error instanceof Error ? error.message : String(error);
    return new EngineError(500, 'exception', reason, { cause: error });
  }

  static fromBody({ status, error }: ErrorBody): EngineError {
    return new EngineError(status, error.type, error.reason, { path: error.path });
  }

  toBody(): ErrorBody {
    const cause = { type: this.type, reason: this.message, path: this.path };
    return { error: { root_cause: [cause], ...cause }, status: this.status };
  }
}

/** A 400. With a path, the reason reads `[aggs.by_day.date_histogram] unknown option ...`. */
export function badRequest(reason: string, path: RequestPath = [], type = 'illegal_argument_exception') {
  if (path.length === 0) return new EngineError(400, type, reason);
  return new EngineError(400, type, `[${path.join('.')}] ${reason}`, { path });
}

/** A write that is well formed, but lacks a part or has two that do not go together. */
export const invalidAction = (reason: string) =>
  badRequest(reason, [], 'action_request_validation_exception');

/** Runs `work`, and gives a 400 that names no place the place `path`. */
export function at<Result>(path: RequestPath, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof EngineError) || error.status !== 400 || error.path) throw error;
    throw badRequest(error.message, path, error.type);
  }
}
