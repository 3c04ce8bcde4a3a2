import envPaths from 'env-paths';

/** Where the command line and the window keep their data unless they are told otherwise. */
export function defaultDataDir(): string {
  return process.env.AGGSCOPE_DATA_DIR || envPaths('aggscope', { suffix: '' }).data;
}
