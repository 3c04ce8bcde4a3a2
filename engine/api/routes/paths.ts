/** An index's name, a list or a pattern. Of those that start with an underscore, only `_all` is not an endpoint. */
export const INDEX = '/:index{[^_/][^/]*|_all}';

/** Routes with an index before them, and without. */
export const anywhere = (...paths: string[]) => paths.flatMap((path) => [path, INDEX + path]);
