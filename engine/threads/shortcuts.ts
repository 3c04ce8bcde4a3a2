/** The quicker ways that a search takes where its data allows. None may change an answer, so tests turn each off. */
export const SHORTCUTS = [
  'block bounds',
  'block tallies',
  'block totals',
  'codes as owners',
  'counted distributions',
  'dense buckets',
  'distinct bitsets',
  'sifted hits',
  'slots',
  'stretches',
  'winners first',
] as const;

export type Shortcut = (typeof SHORTCUTS)[number];

let closed: readonly Shortcut[] = [];

export function closeShortcuts(shortcuts: readonly Shortcut[]): void {
  closed = shortcuts;
}

export const mayTake = (shortcut: Shortcut) => !closed.includes(shortcut);
