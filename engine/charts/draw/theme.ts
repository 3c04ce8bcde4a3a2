import type { Key } from '../answer/model.ts';

export interface Theme {
  readonly background: string;
  /** Behind tiles, tracks and the sea. */
  readonly panel: string;
  readonly text: string;
  readonly muted: string;
  readonly axis: string;
  readonly grid: string;
  readonly land: string;
  /** For the remainder of a list, and for backgrounds to compare against. */
  readonly other: string;
  /** Stay apart under red, green and blue colour blindness. */
  readonly palette: readonly string[];
  /** From least to most. */
  readonly ramp: readonly string[];
  /** From most negative, through zero, to most positive. */
  readonly diverging: readonly string[];
}

export interface Style {
  readonly theme: Theme;
  /** A CSS list of font families. */
  readonly font: string;
  readonly colors: TermColors;
}

/** Latin fonts of nearly the same widths, so that an SVG keeps its layout elsewhere; then each system's CJK fonts. */
export const FALLBACK_FONTS = [
  'Helvetica Neue, Arial, Liberation Sans',
  'Hiragino Sans, PingFang SC, Yu Gothic, Microsoft YaHei, Malgun Gothic, Noto Sans CJK JP',
  'sans-serif',
].join(', ');

export const LIGHT: Theme = {
  background: '#ffffff',
  panel: '#f4f6f9',
  text: '#1b1e27',
  muted: '#646b7b',
  axis: '#c3c8d4',
  grid: '#eceef3',
  land: '#e2e5ec',
  other: '#c3c8d4',
  palette: [
    '#4f6bed',
    '#f6aa3a',
    '#1d977a',
    '#e35042',
    '#8fccf8',
    '#6b3a96',
    '#fd7da1',
    '#7a5511',
    '#e2d976',
    '#17505c',
  ],
  ramp: ['#eef2fe', '#b9c8fa', '#7a93f2', '#4359d6', '#232f86'],
  diverging: ['#b3401e', '#f0a06a', '#f4f4f6', '#8ea3f4', '#2d3fae'],
};

export const DARK: Theme = {
  background: '#191b22',
  panel: '#22252e',
  text: '#dfe2ea',
  muted: '#979eaf',
  axis: '#4a505f',
  grid: '#282c36',
  land: '#343946',
  other: '#565d6e',
  palette: [
    '#6680f5',
    '#f2ba36',
    '#1fa18d',
    '#d14b59',
    '#8fcef8',
    '#7d46b9',
    '#ff90ba',
    '#906c22',
    '#d9de71',
    '#2b6492',
  ],
  ramp: ['#232946', '#33429a', '#5169e0', '#8ea3f7', '#dbe3ff'],
  diverging: ['#f5b183', '#b55a2b', '#2a2d37', '#475cc9', '#b4c2fb'],
};

const channelsOf = (color: string) => [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));

/** The colour at `share`, from 0 to 1, of the way through `stops`. */
export function blend(stops: readonly string[], share: number): string {
  const place = Math.min(Math.max(share, 0), 1) * (stops.length - 1);
  const before = Math.min(Math.floor(place), stops.length - 2);
  const [from, to] = [stops[before], stops[before + 1]].map(channelsOf);
  const mixed = from.map((channel, at) => Math.round(channel + (to[at] - channel) * (place - before)));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** Black or white, whichever reads better on `color`. */
export function inkOn(color: string): string {
  const [red, green, blue] = channelsOf(color);
  return 0.299 * red + 0.587 * green + 0.114 * blue > 140 ? LIGHT.text : LIGHT.background;
}

/** Remembers each term's place in the palette, so that it keeps its colour from chart to chart. */
export class TermColors {
  readonly #places = new Map<string, number>();

  /** A colour for each key, and no two alike while the palette lasts. */
  assign(keys: readonly Key[], theme: Theme): string[] {
    const size = theme.palette.length;
    const taken = new Set<number>();
    const claim = (place: number | undefined) =>
      place === undefined || taken.has(place) ? undefined : (taken.add(place), place);
    const kept = keys.map(({ id }) => claim(this.#places.get(id)));
    return keys.map((key, at) => {
      if (key.otherThan) return theme.other;
      const place = kept[at] ?? claim(theme.palette.keys().find((free) => !taken.has(free))) ?? at % size;
      if (!this.#places.has(key.id)) this.#places.set(key.id, place);
      return theme.palette[place];
    });
  }
}
