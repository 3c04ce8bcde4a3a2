import { Button, UnstyledButton } from '@mantine/core';
import { IconAlertCircle, IconAlertTriangle } from '@tabler/icons-react';
import { useEffect, useRef, type ComponentProps, type KeyboardEvent, type ReactNode } from 'react';
import type { EngineError, RequestPath } from '../../../../engine/protocol/errors.ts';
import { change } from '../actions.ts';
import type { Note } from '../model/notes.ts';
import { samePath } from '../model/outline.ts';
import { useAttention } from '../store.ts';
import classes from './Tree.module.css';

interface Props {
  path: RequestPath;
  icon: ReactNode;
  title: string;
  subject: string;
  details: readonly string[];
  tools: ReactNode;
  error?: EngineError;
  notes?: readonly Note[];
  /** For the strip that is always in view, and for the button that fills it. */
  head?: ComponentProps<'div'>;
  button?: Omit<ComponentProps<'button'>, 'style'>;
  /** The form, which is drawn only while the card is open. */
  children: ReactNode;
}

function walkCards(event: KeyboardEvent<HTMLElement>) {
  const cards = [...document.querySelectorAll<HTMLElement>(`.${classes.summary}`)];
  const at = cards.indexOf(event.target as HTMLElement);
  const next = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: cards.length - 1 }[event.key];
  if (at < 0 || next === undefined || event.altKey) return;
  event.preventDefault();
  cards[next]?.focus();
}

/** Two lines that sum up a part of the request, and open into its form. One card is open at a time. */
export function Card({
  path,
  icon,
  title,
  subject,
  details,
  tools,
  error,
  notes = [],
  head,
  button,
  children,
}: Props) {
  const isOpen = useAttention(({ open }) => open !== undefined && samePath(open, path));
  const wanted = useAttention(({ focus }) => (focus && samePath(focus.path, path) ? focus.part : undefined));
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!wanted) return;
    const element = card.current!.querySelector<HTMLElement>(
      wanted === 'card' ? 'button' : 'input[name=name]',
    );
    element?.focus();
    if (element instanceof HTMLInputElement) element.select();
    card.current!.scrollIntoView({ block: 'nearest' });
    useAttention.setState({ focus: undefined });
  }, [wanted]);

  const name = String(path.at(-1));
  return (
    <div
      ref={card}
      role="group"
      aria-label={name}
      className={classes.card}
      data-open={isOpen || undefined}
      data-faulty={error && true}
    >
      <div className={classes.head} onKeyDown={walkCards} {...head}>
        <UnstyledButton
          className={classes.summary}
          aria-expanded={isOpen}
          onClick={() => useAttention.setState({ open: isOpen ? undefined : path })}
          {...button}
        >
          {icon}
          <span className={classes.lines}>
            <span>
              <b>{title}</b> {subject}
            </span>
            <small>{[name, ...details].join(' · ')}</small>
          </span>
        </UnstyledButton>
        {tools}
      </div>
      {isOpen && children}
      {error && (
        <p className={classes.note} data-error>
          <IconAlertCircle size={14} aria-hidden />
          {reasonOf(error, path)}
        </p>
      )}
      {notes.map(({ message, remedy }) => (
        <p key={message} className={classes.note} role="status">
          <IconAlertTriangle size={14} aria-hidden />
          <span>
            {message}
            {remedy && (
              <Button
                variant="default"
                size="compact-xs"
                display="block"
                mt={5}
                onClick={() => change(remedy.apply, 'focus', path)}
              >
                {remedy.label}
              </Button>
            )}
          </span>
        </p>
      ))}
    </div>
  );
}

/** The card says where the fault is, so only the option is left of the error's path. */
function reasonOf({ message, path = [] }: EngineError, card: RequestPath): string {
  const option = path.slice(card.length + 1).join('.');
  return message.replace(`[${path.join('.')}] `, () => (option ? `${option}: ` : ''));
}
