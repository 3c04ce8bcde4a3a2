import { savedWork } from '../../client/routes.ts';
import { workOf, type Work } from '../tabs/tab.ts';

export interface Entry extends Work {
  /** When it was saved, or last run. */
  readonly at: number;
}

export const SHELVES = { saved: savedWork<Entry>('requests'), history: savedWork<Entry>('history') };

export type Shelf = keyof typeof SHELVES;

const HISTORY_LENGTH = 500;

/** Latest first. */
export async function entriesOf(shelf: Shelf): Promise<(Entry & { id: string })[]> {
  const entries = await SHELVES[shelf].list();
  return entries.map(({ id, value }) => ({ ...value, id })).toSorted((a, b) => b.at - a.at);
}

export const keep = (shelf: Shelf, id: string, work: Work) =>
  SHELVES[shelf].put(id, { ...workOf(work), at: Date.now() });

/** Adds a request to the history. Its id is its content's hash, so running it again only moves it to the top. */
export async function remember(work: Work): Promise<void> {
  const hash = await crypto.subtle.digest(
    'SHA-256',
    new TextEncoder().encode(`${work.dataset}\n${work.text}`),
  );
  await keep('history', new Uint8Array(hash, 0, 16).toHex(), work);
}

export async function trimHistory(): Promise<void> {
  for (const { id } of (await entriesOf('history')).slice(HISTORY_LENGTH)) await SHELVES.history.remove(id);
}
