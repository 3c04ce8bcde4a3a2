import { UnstyledButton } from '@mantine/core';
import { IconArrowDown, IconArrowUp, IconChevronRight } from '@tabler/icons-react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useState } from 'react';
import type { DatasetField } from '../../../engine/protocol/datasets.ts';
import { familyOf } from '../../../engine/protocol/fields.ts';
import type { Hit } from '../../client/routes.ts';
import { FieldIcon } from '../../ui/FieldIcon.tsx';
import { cellOf } from './cells.ts';
import classes from './Documents.module.css';
import type { Sort } from './usePages.ts';

const ROW_HEIGHT = 28;
const MEASURED_ROWS = 50;

interface Props {
  columns: readonly DatasetField[];
  rows: number;
  /** Nothing for a row that has not loaded. */
  hitAt: (row: number) => Hit | undefined;
  sort?: Sort;
  opened?: Hit;
  onSort: (sort: Sort) => void;
  onScroll: (firstRow: number) => void;
  onOpen: (hit: Hit) => void;
}

/** In pixels, to fit the column's name and its first values. */
function widthOf({ name }: DatasetField, hitAt: Props['hitAt']): number {
  const hits = Array.from({ length: MEASURED_ROWS }, (_, row) => hitAt(row)).filter(
    (hit) => hit !== undefined,
  );
  const longest = Math.max(name.length + 6, ...hits.map((hit) => cellOf(hit, name).join('').length));
  return Math.min(longest, 64) * 7.4 + 22;
}

export function Grid({ columns, rows, hitAt, sort, opened, onSort, onScroll, onOpen }: Props) {
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const [widths] = useState(() => columns.map((column) => widthOf(column, hitAt)));
  const list = useVirtualizer({
    count: rows,
    getScrollElement: () => scroller,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
    onChange: (changed) => onScroll(changed.getVirtualItems().at(0)?.index ?? 0),
  });
  const items = list.getVirtualItems();
  const padding = {
    '--above': `${items.at(0)?.start ?? 0}px`,
    '--below': `${list.getTotalSize() - (items.at(-1)?.end ?? 0)}px`,
  };
  return (
    <div className={classes.grid} ref={setScroller}>
      <table
        aria-rowcount={rows + 1}
        style={{ width: widths.reduce((sum, width) => sum + width, 32), ...padding }}
      >
        <thead>
          <tr>
            <td style={{ width: 32 }} />
            {columns.map((column, at) => (
              <Heading key={column.name} column={column} width={widths[at]} sort={sort} onSort={onSort} />
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map(({ index }) => {
            const hit = hitAt(index);
            return (
              <tr
                key={index}
                aria-rowindex={index + 2}
                data-opened={(hit && hit._id === opened?._id) || undefined}
              >
                <td>
                  <UnstyledButton
                    className={classes.open}
                    aria-label={`Open row ${index + 1}`}
                    onClick={() => hit && onOpen(hit)}
                  >
                    <IconChevronRight size={14} />
                  </UnstyledButton>
                </td>
                {columns.map(({ name, type }) => (
                  <td key={name} data-family={familyOf(type)}>
                    {hit &&
                      cellOf(hit, name).map((piece, at) =>
                        at % 2 === 1 ? <mark key={at}>{piece}</mark> : piece,
                      )}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function Heading({
  column,
  width,
  sort,
  onSort,
}: { column: DatasetField; width: number } & Pick<Props, 'sort' | 'onSort'>) {
  const { name, type, aggregatesAs: field, nestedUnder } = column;
  const order = sort && sort.field === field ? sort.order : undefined;
  const Arrow = order === 'asc' ? IconArrowUp : IconArrowDown;
  return (
    <th
      style={{ width }}
      data-family={familyOf(type)}
      aria-sort={order && (order === 'asc' ? 'ascending' : 'descending')}
    >
      <UnstyledButton
        disabled={!field || ['geo', 'range'].includes(familyOf(type))}
        onClick={() => field && onSort({ field, nestedUnder, order: order === 'desc' ? 'asc' : 'desc' })}
      >
        <FieldIcon type={type} />
        {name}
        {order && <Arrow size={13} />}
      </UnstyledButton>
    </th>
  );
}
