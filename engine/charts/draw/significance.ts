import { resultsOf } from '../answer/frames.ts';
import type { Measure } from '../answer/model.ts';
import { numberOf } from '../answer/tree.ts';
import type { Drawing, Page } from './page.ts';
import { drawSeries } from './series.ts';

/** Each term's share of the matching documents, beside its share of the background. */
export function drawSignificance(page: Page): Drawing {
  const { chart, theme } = page;
  const { frame } = chart;
  const totals = new Map(resultsOf(frame.parent!, frame.node!).map(({ parent, result }) => [parent, result]));
  const shareOf = (count: 'doc_count' | 'bg_count', title: string): Measure => {
    const values = frame.rows.map(
      ({ parent, result }) =>
        (100 * (numberOf(result[count]) ?? 0)) / (numberOf(totals.get(parent!)?.[count]) ?? 0),
    );
    return { id: count, title, unit: 'percent', additive: false, estimate: false, values };
  };
  const measures = [
    shareOf('doc_count', 'In the matching documents'),
    shareOf('bg_count', 'In the background'),
  ];
  const settings = { valueTitle: 'Share of documents with the term', ...chart.settings };
  page.chart = { ...chart, type: 'row', measures, settings };
  return drawSeries(page, {
    colors: [theme.palette[0], theme.other],
    along: frame.dimensions.length - 1,
    unsplit: true,
  });
}
