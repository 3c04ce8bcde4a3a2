import type { ChartSettings } from '../../../engine/charts/settings.ts';

/** A request with all that is needed to draw it again: what a tab, a saved request and a file hold. */
export interface Work {
  readonly name: string;
  readonly dataset: string;
  /** JSON with comments. */
  readonly text: string;
  readonly settings: ChartSettings;
}

export interface Tab extends Work {
  readonly id: string;
  /** When it was opened, which orders the tabs. */
  readonly opened: number;
  /** Earlier texts, oldest first, and undone texts, nearest last. */
  readonly past: readonly string[];
  readonly future: readonly string[];
  /** The run of edits that the next one may join. */
  readonly burst?: Burst;
}

/** Edits of one `kind`, such as typing, that follow each other closely are undone together. */
export interface Burst {
  readonly kind: string;
  readonly at: number;
}

const BURST_MILLIS = 1000;
const UNDO_STEPS = 200;

export function withText(tab: Tab, text: string, burst?: Burst): Tab {
  if (text === tab.text) return tab;
  const joins = burst && burst.kind === tab.burst?.kind && burst.at - tab.burst.at < BURST_MILLIS;
  const past = joins ? tab.past : [...tab.past, tab.text].slice(-UNDO_STEPS);
  return { ...tab, text, past, future: [], burst };
}

export function undone(tab: Tab): Tab {
  const text = tab.past.at(-1);
  if (text === undefined) return tab;
  return { ...tab, text, past: tab.past.slice(0, -1), future: [...tab.future, tab.text], burst: undefined };
}

export function redone(tab: Tab): Tab {
  const text = tab.future.at(-1);
  if (text === undefined) return tab;
  return { ...tab, text, past: [...tab.past, tab.text], future: tab.future.slice(0, -1), burst: undefined };
}

export const workOf = ({ name, dataset, text, settings }: Work): Work => ({ name, dataset, text, settings });
