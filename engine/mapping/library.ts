import { createRequire } from 'node:module';

/** Loads a package on its first use. Few requests need these, and each thread would pay for them at start. */
export function lazyLibrary<Exports>(name: string): () => Exports {
  let exports: Exports | undefined;
  return () => (exports ??= createRequire(import.meta.url)(name) as Exports);
}
