import { useVirtualizer } from '@tanstack/react-virtual';
import { useMemo, useRef } from 'react';
import { stringifyJson, type Json } from '../../../engine/protocol/json.ts';
import { notify, attempt } from '../../ui/notices.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import { IconCopy } from '@tabler/icons-react';
import classes from './Results.module.css';

const LINE_HEIGHT = 19;
const MOST_CHARACTERS = 2000;

/** A line of indented JSON: its indent, a name, a text or another value, and punctuation. */
const LINE = /^( *)(?:("(?:[^"\\]|\\.)*")(: ))?(?:(".*?)|([\w.+-]+))?([[\]{},]*)$/s;

export function JsonView({ value }: { value: Json }) {
  const text = useMemo(() => stringifyJson(value, 2), [value]);
  const lines = useMemo(() => text.split('\n'), [text]);
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_HEIGHT,
    overscan: 60,
  });
  const visible = rows.getVirtualItems();
  const copy = () =>
    attempt('Copy', () => navigator.clipboard.writeText(text).then(() => notify('The response is copied.')));
  return (
    <>
      <div ref={scroller} className={classes.json} role="document" aria-label="Response" tabIndex={0}>
        <div style={{ height: rows.getTotalSize(), paddingTop: visible[0]?.start }}>
          {visible.map(({ index }) => (
            <Line key={index} text={lines[index]} />
          ))}
        </div>
      </div>
      <IconButton
        icon={IconCopy}
        label="Copy the response"
        pos="absolute"
        top={8}
        right={20}
        onClick={copy}
      />
    </>
  );
}

function Line({ text }: { text: string }) {
  const shown = text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text;
  const [, indent = shown, name, colon, string, literal, end] = LINE.exec(shown) ?? [];
  return (
    <div>
      {indent}
      <span className={classes.name}>{name}</span>
      {colon}
      <span className={string ? classes.text : classes.literal}>{string ?? literal}</span>
      {end}
    </div>
  );
}
