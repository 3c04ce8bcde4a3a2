import { Progress } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './Inspector.module.css';

export function Card({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section className={classes.card} aria-label={title}>
      <header>
        <h3>{title}</h3>
        {action}
      </header>
      {children}
    </section>
  );
}

export interface Column {
  readonly name: string;
  readonly width?: number;
  /** Figures align to the right. */
  readonly figure?: true;
}

interface Row {
  readonly cells: readonly ReactNode[];
  /** Drawn after the cells, as a bar against the largest. */
  readonly amount: number;
}

/** A table that scrolls past `height`. */
export function Rows({
  columns,
  rows,
  height,
}: {
  columns: readonly Column[];
  rows: readonly Row[];
  height: number;
}) {
  const most = Math.max(1, ...rows.map(({ amount }) => amount));
  return (
    <div className={classes.rows} style={{ maxHeight: height }} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map(({ name, width, figure }) => (
              <th key={name} style={{ width }} data-figure={figure}>
                {name}
              </th>
            ))}
            <td style={{ width: '22%' }} />
          </tr>
        </thead>
        <tbody>
          {rows.map(({ cells, amount }, row) => (
            <tr key={row}>
              {cells.map((cell, at) => (
                <td key={at} data-figure={columns[at].figure}>
                  {cell}
                </td>
              ))}
              <td aria-hidden>
                <Progress size={6} color="brand.5" bg="transparent" value={(100 * amount) / most} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
