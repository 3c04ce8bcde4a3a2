/** What `import ... from 'aggscope'` offers. */
export { openEngine, type Engine, type EngineOptions } from './engine.ts';
export { EngineError, type ErrorBody } from '../protocol/errors.ts';
export { followImport } from '../protocol/import-events.ts';
export type {
  FileHandle,
  ImportOptions,
  ImportProgress,
  ImportReport,
  ImportRequest,
} from '../protocol/imports.ts';
export { parseJson, stringifyJson, type Json, type JsonObject } from '../protocol/json.ts';
