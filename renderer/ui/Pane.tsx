import type { ReactNode } from 'react';
import classes from './Pane.module.css';

interface Props {
  label: string;
  header: ReactNode;
  children: ReactNode;
}

/** A region of the window: a strip of controls, and a body that takes the rest of the height. */
export function Pane({ label, header, children }: Props) {
  return (
    <section className={classes.pane} aria-label={label}>
      <div className={classes.header}>{header}</div>
      <div className={classes.body}>{children}</div>
    </section>
  );
}
