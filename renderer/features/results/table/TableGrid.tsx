import { Text, UnstyledButton } from '@mantine/core';
import { IconArrowDown, IconArrowUp } from '@tabler/icons-react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useMemo, useRef, type ClipboardEvent } from 'react';
import type { Step } from '../../../../engine/charts/answer/model.ts';
import { plural } from '../../../../engine/charts/format/numbers.ts';
import { cellText, columnLengths, type Sort } from '../../../../engine/charts/table/cells.ts';
import { tableToClipboard } from '../../../../engine/charts/table/files.ts';
import type { Cell, Column, Table } from '../../../../engine/charts/table/table.ts';
import classes from './TableGrid.module.css';

interface Props {
  table: Table;
  sort?: Sort;
  onSort: (sort?: Sort) => void;
  /** Makes each key a button. */
  onKey?: (steps: Step[], button: HTMLElement) => void;
}

const ROW_HEIGHT = 28;
const widthFor = (characters: number) => Math.min(Math.max(characters * 7.4 + 44, 96), 420);

/** Numbers sort from the largest first. A third click restores the answer's own order. */
function nextSort({ name, holds }: Column, sort?: Sort): Sort | undefined {
  const first = holds === 'number';
  if (sort?.column !== name) return { column: name, descending: first };
  return sort.descending === first ? { column: name, descending: !first } : undefined;
}

/** Draws only the rows in view. Copying takes the selected rows, or all of them, with their numbers in full. */
export function TableGrid({ table, sort, onSort, onKey }: Props) {
  const { columns, rows } = table;
  const scroller = useRef<HTMLDivElement>(null);
  const widths = useMemo(() => columnLengths(table).map(widthFor), [table]);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  });
  const visible = virtual.getVirtualItems();

  const copy = (event: ClipboardEvent) => {
    const selection = getSelection();
    const cellOf = (node?: Node | null) => node?.parentElement?.closest('td');
    const within = cellOf(selection?.anchorNode);
    if (within && within === cellOf(selection?.focusNode) && !selection?.isCollapsed) return;
    const chosen = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-row]')].filter(
      (row) => !selection?.isCollapsed && selection?.containsNode(row, true),
    );
    const some = chosen.length > 0 && chosen.length < visible.length;
    event.clipboardData.setData(
      'text/plain',
      tableToClipboard(some ? { ...table, rows: chosen.map((row) => rows[Number(row.dataset.row)]) } : table),
    );
    event.preventDefault();
  };

  return (
    <div className={classes.frame}>
      <div
        ref={scroller}
        className={classes.scroller}
        role="group"
        aria-label={table.title}
        tabIndex={0}
        onCopy={copy}
      >
        <div style={{ height: virtual.getTotalSize() + ROW_HEIGHT + 4, paddingTop: visible[0]?.start }}>
          <table
            className={classes.table}
            aria-rowcount={rows.length + 1}
            style={{ width: widths.reduce((sum, width) => sum + width, 0) }}
          >
            <thead>
              <tr>
                {columns.map((column, at) => (
                  <Heading key={column.name} column={column} width={widths[at]} sort={sort} onSort={onSort} />
                ))}
                <td />
              </tr>
            </thead>
            <tbody>
              {visible.map(({ index }) => (
                <tr key={index} data-row={index} aria-rowindex={index + 2}>
                  {columns.map((column, at) => (
                    <td
                      key={column.name}
                      data-holds={column.holds}
                      title={String(rows[index][at].value ?? '')}
                    >
                      <Content cell={rows[index][at]} column={column} onKey={onKey} />
                    </td>
                  ))}
                  <td />
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </div>
      <Text size="xs" c="dimmed" className={classes.footer}>
        {plural(rows.length, 'row')}
      </Text>
    </div>
  );
}

function Content({ cell, column, onKey }: { cell: Cell; column: Column; onKey: Props['onKey'] }) {
  const { steps } = cell;
  if (!steps || !onKey) return cellText(cell, column);
  return (
    <button
      type="button"
      className={classes.key}
      aria-haspopup="menu"
      onClick={({ currentTarget }) => onKey(steps(), currentTarget)}
    >
      {cellText(cell, column)}
    </button>
  );
}

function Heading({ column, width, sort, onSort }: Omit<Props, 'table'> & { column: Column; width: number }) {
  const order = sort?.column === column.name && (sort.descending ? 'descending' : 'ascending');
  const Arrow = sort?.descending ? IconArrowDown : IconArrowUp;
  return (
    <th scope="col" style={{ width }} data-holds={column.holds} aria-sort={order || undefined}>
      <UnstyledButton
        className={classes.sort}
        title={column.name}
        onClick={() => onSort(nextSort(column, sort))}
      >
        <span>{column.title}</span>
        {order && <Arrow size={13} />}
      </UnstyledButton>
    </th>
  );
}
