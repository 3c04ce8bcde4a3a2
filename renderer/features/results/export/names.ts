/** A file's name from a title, with nothing that a file system refuses. */
export function fileName(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['export'];
  return `${words.join('-').slice(0, 60).toWellFormed()}.${extension}`;
}
