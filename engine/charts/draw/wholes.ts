import { amountOf, type Key, type Row, type Step } from '../answer/model.ts';
import { writerOf } from '../chart.ts';
import { fullNumber, PERCENT } from '../format/numbers.ts';
import { inkSeries } from './marks.ts';
import type { Drawing, Page } from './page.ts';
import { drawnRows, firstOnly, REST } from './plot.ts';
import { blend, inkOn } from './theme.ts';

/** A slice, a tile or an arc, with those within it. */
interface Part {
  readonly key: Key;
  readonly value: number;
  readonly share: string;
  readonly color: string;
  readonly ref: number;
  readonly parts: readonly Part[];
}

/** The most parts of one whole that a treemap or a sunburst shows. The rest are added up as Other. */
const MOST_PARTS = 40;

/** The first measure of each row, nested by dimension, with the notes on what that leaves out. */
function partsOf(page: Page, most: number): Part[] {
  const { chart, theme, look } = page;
  const { frame, measures } = chart;
  const { rows, notes } = drawnRows(chart);
  const sumOf = (some: readonly Row[]) =>
    some.reduce((sum, row) => sum + (amountOf(measures[0], row) ?? 0), 0);
  const total = sumOf(rows);
  let merged = 0;

  const nest = (within: readonly Row[], above: readonly Step[], inherited?: string): Part[] => {
    const dimension = frame.dimensions.at(above.length);
    if (!dimension) return [];
    const all = Array.from(Map.groupBy(within, ({ keys }) => keys[above.length].id).values(), (own) => ({
      key: own[0].keys[above.length],
      own,
      value: sumOf(own),
    }));
    const named = all
      .filter(({ key, value }) => !key.otherThan && value > 0)
      .sort((a, b) => b.value - a.value);
    const rest = [...named.slice(most), ...all.filter(({ key }) => key.otherThan)];
    merged += Math.max(named.length - most, 0);
    const other = {
      key: named.length > most ? REST : (rest[0]?.key ?? REST),
      own: [],
      value: sumOf(rest.flatMap(({ own }) => own)),
    };
    const groups = [...named.slice(0, most), ...(other.value > 0 ? [other] : [])];
    const hues = inherited
      ? []
      : look.colors.assign(
          groups.map(({ key }) => key),
          theme,
        );
    return groups.map(({ key, own, value }, at) => {
      const steps = [...above, { dimension, key }];
      const share = PERCENT.brief((100 * value) / total);
      const color = inherited
        ? blend([inherited, theme.background], key.otherThan ? 0.7 : 0.18 + (0.4 * at) / groups.length)
        : hues[at];
      const lines = [
        { label: measures[0].title, value: writerOf(chart, measures[0]).full(value), color },
        { label: 'Share', value: share },
      ];
      const ref = page.target({
        steps,
        tooltip: () => ({ heading: steps.map((step) => step.key.label).join(' › '), lines }),
      });
      return { key, value, share, color, ref, parts: nest(own, steps, color) };
    });
  };

  const parts = nest(rows, []);
  page.note([
    ...notes,
    ...(merged > 0 ? [`Other holds ${fullNumber(merged)} of the smallest buckets.`] : []),
    ...firstOnly(measures),
  ]);
  return parts;
}

const NOTHING = 'Every value is zero.';

function centreOf({ area: { x, y, width, height } }: Page): [number, number] {
  return [x + width / 2, y + height / 2];
}

function writeTotal(page: Page, parts: readonly Part[], room: number): void {
  const { text, chart, theme } = page;
  const [x, y] = centreOf(page);
  const total = writerOf(chart, chart.measures[0]).brief(parts.reduce((sum, { value }) => sum + value, 0));
  const style = {
    size: Math.round(Math.min(room / 4.5, 28)),
    bold: true,
    color: theme.text,
    align: 'center',
  } as const;
  if (room < 60) return;
  page.graphics.push(
    text.place(text.fit(total, room, style), x, y - 7, style),
    text.place(text.fit(chart.measures[0].title, room * 0.85), x, y + style.size / 2 + 4, {
      align: 'center',
    }),
  );
}

function nameInLegend(page: Page, parts: readonly Part[]): void {
  const [dimension] = page.chart.frame.dimensions;
  page.legend(
    parts.map(({ key, color }) => ({ id: key.id, label: key.label, color, step: { dimension, key } })),
  );
}

/** Names the outermost parts while each has its own colour. A legend lists series, so each gets an empty one. */
function legendSeries(page: Page, parts: readonly Part[]): object[] {
  if (parts.filter(({ key }) => !key.otherThan).length > page.theme.palette.length) return [];
  nameInLegend(page, parts);
  return parts.map(({ key, color }) => inkSeries({ name: key.id, color, axis: 0 }, []));
}

export function drawPie(page: Page): Drawing {
  const parts = partsOf(page, page.theme.palette.length);
  if (parts.length === 0) return page.blank(NOTHING);
  nameInLegend(page, parts);
  const { area, text, theme } = page;
  const radius = Math.max(Math.min(area.height / 2 - 24, area.width / 2 - 90), 30);
  const room = Math.min(area.width / 2 - radius - 36, 220);
  writeTotal(page, parts, radius * 1.05);
  const data = parts.map(({ key, value, share, color, ref }) => {
    const name =
      room - text.width(share) > 50 ? `${text.fit(key.label, room - text.width(share) - 8)}  ` : '';
    return { name: key.id, value, ref, itemStyle: { color }, label: { formatter: () => name + share } };
  });
  const pie = {
    type: 'pie',
    data,
    left: area.x,
    top: area.y,
    width: area.width,
    height: area.height,
    radius: [radius * 0.6, radius],
    itemStyle: { borderColor: theme.background, borderWidth: 2 },
    label: { color: theme.text, fontSize: 12, overflow: 'none' },
    labelLine: { length: 12, length2: 12, lineStyle: { color: theme.axis } },
    minShowLabelAngle: 3,
    emphasis: { scaleSize: 3 },
  };
  return page.finish({ series: [pie] });
}

export function drawTreemap(page: Page): Drawing {
  const parts = partsOf(page, MOST_PARTS);
  if (parts.length === 0) return page.blank(NOTHING);
  const named = legendSeries(page, parts);
  const { area, text, theme, chart } = page;
  const { brief } = writerOf(chart, chart.measures[0]);
  const pixelsEach = (area.width * area.height) / parts.reduce((sum, { value }) => sum + value, 0);
  const itemOf = ({ key, value, color, ref, parts: inner }: Part): object => {
    const name = text.fit(key.label, 400);
    const label = {
      color: inkOn(color),
      show: value * pixelsEach > 1400,
      formatter: () => `${name}\n${brief(value)}`,
    };
    const upperLabel = {
      show: true,
      height: 22,
      color: theme.text,
      fontWeight: 600,
      formatter: () => name,
    };
    return {
      name,
      value,
      ref,
      itemStyle: { color },
      label,
      ...(inner.length > 0 && { upperLabel, children: inner.map(itemOf) }),
    };
  };
  const treemap = {
    type: 'treemap',
    data: parts.map(itemOf),
    left: area.x,
    top: area.y,
    width: area.width,
    height: area.height,
    roam: false,
    nodeClick: false,
    breadcrumb: { show: false },
    label: {
      position: 'insideTopLeft',
      fontSize: 12,
      lineHeight: 17,
      padding: 4,
      ellipsis: '…',
      lineOverflow: 'truncate',
    },
    itemStyle: { borderColor: theme.background, gapWidth: 2, borderRadius: 2 },
    levels: [{ itemStyle: { gapWidth: chart.frame.dimensions.length > 1 ? 6 : 2 } }],
  };
  return page.finish({ series: [treemap, ...named] });
}

export function drawSunburst(page: Page): Drawing {
  const parts = partsOf(page, MOST_PARTS);
  if (parts.length === 0) return page.blank(NOTHING);
  const named = legendSeries(page, parts);
  const { area, text, theme, chart } = page;
  const radius = Math.max(Math.min(area.width, area.height) / 2 - 2, 30);
  const hole = radius * 0.24;
  const ring = (radius - hole) / chart.frame.dimensions.length;
  const total = parts.reduce((sum, { value }) => sum + value, 0);
  writeTotal(page, parts, hole * 1.7);
  const itemOf = ({ key, value, color, ref, parts: inner }: Part, depth: number): object => {
    const arc = (2 * Math.PI * (hole + (depth + 0.3) * ring) * value) / total;
    const name = text.fit(key.label, ring - 10, { size: 11 });
    const label = { show: arc >= 13, color: inkOn(color), formatter: () => name };
    return {
      name,
      value,
      ref,
      itemStyle: { color },
      label,
      children: inner.map((part) => itemOf(part, depth + 1)),
    };
  };
  const sunburst = {
    type: 'sunburst',
    data: parts.map((part) => itemOf(part, 0)),
    center: centreOf(page),
    radius: [hole, radius],
    sort: null,
    nodeClick: false,
    label: { fontSize: 11, rotate: 'radial' },
    itemStyle: { borderColor: theme.background, borderWidth: 1.5 },
    emphasis: { focus: 'none' },
  };
  return page.finish({ series: [sunburst, ...named] });
}
