import type { NumberFormat } from './format/numbers.ts';

/** Every way of drawing, by the name that the switcher shows. */
export const CHART_TYPES = {
  bar: 'Bars',
  row: 'Horizontal bars',
  line: 'Lines',
  area: 'Areas',
  heatmap: 'Heat map',
  pie: 'Pie',
  treemap: 'Treemap',
  sunburst: 'Sunburst',
  curve: 'Distribution curve',
  bands: 'Bands',
  box: 'Box plot',
  attainment: 'Attainment',
  significance: 'Against the background',
  matrix: 'Matrix',
  map: 'Map',
  tiles: 'Tiles',
  documents: 'Documents',
} as const;

export type ChartType = keyof typeof CHART_TYPES;

export const STACKINGS = { grouped: 'Grouped', stacked: 'Stacked', share: 'Shares' } as const;

export type Stacking = keyof typeof STACKINGS;

/** Of a picture's width and height in pixels, and of its scale. */
export const PICTURE_LIMITS = { least: 240, most: 8000, scale: 4 };

/** What the user changed about one chart. A choice that no longer fits the answer is passed over. */
export type PanelSettings = {
  readonly type?: ChartType;
  readonly stacking?: Stacking;
  /** The ids of the measures to draw. */
  readonly measures?: string[];
  readonly title?: string;
  /** The name of the axis of buckets. */
  readonly keyTitle?: string;
  /** The name of the axis of values. */
  readonly valueTitle?: string;
  readonly log?: boolean;
  readonly numberFormat?: NumberFormat;
  /** Whether to draw the documents that a list of terms left out. By default, unless they dwarf the rest. */
  readonly other?: boolean;
};

/** A chart that is pinned to a dashboard. */
export type Tile = {
  readonly id: string;
  /** The request as it was pinned, and which of its charts this is. */
  readonly text: string;
  readonly panel: string;
  readonly settings: PanelSettings;
  /** In the grid's columns and rows. */
  readonly columns: number;
  readonly rows: number;
  /** The shared filters, as JSON, that a click on this chart made. They filter every chart but this one. */
  readonly picked?: string[];
};

/** Plain JSON, saved with a request. `{}` is every default. */
export type ChartSettings = {
  readonly view?: 'chart' | 'table' | 'json';
  readonly pivot?: boolean;
  /** Present when the tab is a dashboard. */
  readonly tiles?: Tile[];
  /** By the id of each chart's panel. */
  readonly panels?: { readonly [id: string]: PanelSettings };
};
