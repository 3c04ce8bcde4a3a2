import { Button, EmptyState } from '@mantine/core';
import { IconCodeOff, IconDragDrop } from '@tabler/icons-react';
import { useEffect, useMemo } from 'react';
import { useKinds } from '../../client/useKinds.ts';
import type { Answer } from '../answer/useAnswer.ts';
import { useFields } from '../datasets/store.ts';
import type { Tab } from '../tabs/tab.ts';
import { withComputed } from './model/fields.ts';
import { canHold, outlineOf, type Branch } from './model/outline.ts';
import { SurroundingsContext, useAttention } from './store.ts';
import { ComputedFields } from './tree/ComputedFields.tsx';
import { Level } from './tree/Level.tsx';
import classes from './tree/Tree.module.css';
import { useDropTarget } from './tree/useDropTarget.ts';

interface Props {
  tab: Tab;
  answer: Answer;
  onShowJson: () => void;
}

/** The request's aggregations as a tree of cards. It draws the tab's text, and changes nothing until it is told to. */
export function Builder({ tab, answer, onShowJson }: Props) {
  useEffect(() => () => useAttention.setState({}, true), []);
  if (answer.request) return <Tree tab={tab} answer={answer} />;
  return (
    <EmptyState
      m="auto"
      p="lg"
      size="sm"
      icon={<IconCodeOff />}
      title="The JSON has a mistake"
      description={answer.error?.message}
    >
      <Button variant="default" onClick={onShowJson}>
        Show it in the JSON
      </Button>
    </EmptyState>
  );
}

function innermost(branch: Branch): Branch {
  const buckets = branch.children.find(canHold);
  return buckets ? innermost(buckets) : branch;
}

function Tree({ tab: { text, dataset }, answer: { error, last } }: Omit<Props, 'onShowJson'>) {
  const kinds = useKinds();
  const stored = useFields(dataset);
  const root = useMemo(() => outlineOf(text, kinds), [text, kinds]);
  const aggregations = last?.response.aggregations;
  const surroundings = useMemo(
    () => ({
      dataset,
      text,
      stock: { kinds, fields: withComputed(stored, root.options) },
      error,
      aggregations,
    }),
    [dataset, text, kinds, stored, root, error, aggregations],
  );
  const target = useDropTarget((_, dragged) => ({
    zone: 'inside',
    holder: dragged ? root : innermost(root),
  }));
  return (
    <SurroundingsContext value={surroundings}>
      <div className={classes.tree} {...target}>
        <Level holder={root} />
        <ComputedFields root={root} />
        <p className={classes.well}>
          <IconDragDrop size={18} stroke={1.5} aria-hidden />
          {root.children.length > 0
            ? 'Drop a field here to break down further'
            : 'Drop a field here to begin'}
        </p>
      </div>
    </SurroundingsContext>
  );
}
