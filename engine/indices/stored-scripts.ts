import type { StoredScript } from '../script/compile.ts';
import { catalogue } from './catalogue.ts';

const SCRIPT = 'script';

export const findStoredScript = (id: string) =>
  catalogue().records.get(SCRIPT, id) as StoredScript | undefined;

export function storeScript(id: string, { lang, source }: StoredScript): void {
  catalogue().records.put(SCRIPT, id, { lang, source });
}

/** False when there was no such script. */
export const removeStoredScript = (id: string) => catalogue().records.remove(SCRIPT, id);
