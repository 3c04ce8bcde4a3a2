import { resultsOf } from '../answer/frames.ts';
import { scalarOf } from '../answer/keys.ts';
import { pointersInto } from '../answer/measures.ts';
import type { Frame, Measure, Row } from '../answer/model.ts';
import { listOf, objectOf } from '../answer/tree.ts';
import { spellOut } from '../answer/wording.ts';
import type { Point } from './axes.ts';
import type { Page } from './page.ts';
import { overlap, rectangle, type Box } from './text.ts';

/** A bucket that a pipeline beside its aggregation points at. */
export interface Callout {
  readonly row: Row;
  readonly measure: Measure;
  readonly label: string;
}

/** A flat series ties for its maximum everywhere. */
const MOST_TIES = 3;

export function calloutsOf(frame: Frame): Callout[] {
  const { parent } = frame;
  return pointersInto(frame).flatMap(({ pointer, measure }) => {
    return resultsOf(parent!, pointer).flatMap(({ parent: above, result }) => {
      const keys = (result.bucket ? [objectOf(result.bucket).key] : listOf(result.keys))
        .slice(0, MOST_TIES)
        .map(scalarOf);
      const label = spellOut(Object.keys(objectOf(result.type))[0] ?? pointer.kind.replace('_bucket', ''));
      const isMarked = (row: Row) => {
        const { key, key_as_string: text } = row.result;
        return keys.some(
          (marked) =>
            marked === text || marked === key || (typeof key === 'number' && Number(marked) === key),
        );
      };
      return frame.rows
        .filter((row) => row.parent === above && isMarked(row))
        .map((row) => ({ row, measure, label }));
    });
  });
}

/** Rings each point, and writes its label in a tag that stays within `box` and clear of the other tags. */
export function drawCallouts(
  page: Page,
  box: Box,
  horizontal: boolean,
  marks: readonly { point: Point; label: string }[],
): void {
  const { theme, text } = page;
  const style = { size: 11, bold: true, color: theme.background, align: 'center' } as const;
  const placed: Box[] = [];
  for (const {
    point: [x, y],
    label,
  } of marks) {
    const [width, height] = [text.width(label, style) + 14, 20];
    const left = Math.min(Math.max(horizontal ? x + 10 : x - width / 2, box.x), page.look.width - width - 8);
    let tag = { x: left, y: horizontal ? y - height / 2 : y - height - 8, width, height };
    while (placed.some((other) => overlap(other, tag))) tag = { ...tag, y: tag.y + height + 2 };
    placed.push(tag);
    page.graphics.push(
      {
        type: 'circle',
        silent: true,
        z: 8,
        shape: { cx: x, cy: y, r: 4 },
        style: { fill: theme.background, stroke: theme.text, lineWidth: 2 },
      },
      { ...rectangle(tag, theme.text, 4), z: 9 },
      text.place(label, tag.x + width / 2, tag.y + height / 2, style),
    );
  }
}
