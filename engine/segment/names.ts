/** The columns that the engine keeps for itself. A field's column is named `field/` and its path. */
export const ID = 'id';
export const ROUTING = 'routing';
export const SEQ_NO = 'seq_no';
export const VERSION = 'version';
export const IGNORED = 'ignored';
export const SHAPE = 'shape';
export const LITERALS = 'literals';

/** Has one value for each row of the nested path, so its offsets lead from a parent to its children. */
export const childrenColumn = (nestedPath: string) => `nested/${nestedPath}`;

/** The path in a document that a column is for; empty for the engine's own. */
export const pathOfColumn = (column: string) => /^(?:field|nested)\/(.*)/s.exec(column)?.[1] ?? '';

/** The blobs of a segment. */
export const DIRECTORY = 'directory';
export const codesBlob = (column: string) => `codes/${column}`;
export const dictionaryBlob = (column: string) => `terms/${column}`;
export const liveBlob = (deleted: number) => `live/${deleted}`;

/** The blobs of the whole index stand under this segment number. */
export const INDEX_BLOBS = 0;
export const MANIFEST = 'manifest';
export const REPORT = 'report';
export const definitionBlob = (version: number) => `definition/${version}`;
