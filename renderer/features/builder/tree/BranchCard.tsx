import { Menu, Text } from '@mantine/core';
import { getHotkeyHandler } from '@mantine/hooks';
import { IconDots, IconSparkles } from '@tabler/icons-react';
import type { DragEvent, KeyboardEvent } from 'react';
import { shortcutLabel } from '../../../commands/command.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { cook } from '../actions.ts';
import { BranchForm } from '../form/BranchForm.tsx';
import { after } from '../model/arrange.ts';
import { notesOn } from '../model/notes.ts';
import { branchAt, canHold, hasBuckets, rootOf, type Branch } from '../model/outline.ts';
import { numbersOf } from '../model/paths.ts';
import { obstacleTo, RECIPES } from '../model/recipes.ts';
import { detailsOf, labelOf, subjectOf } from '../model/wording.ts';
import { useAttention, useSurroundings } from '../store.ts';
import { Card } from './Card.tsx';
import { commandsFor } from './commands.ts';
import { KindIcon } from './KindIcon.tsx';
import classes from './Tree.module.css';
import { BRANCH_DRAG_TYPE, useDropTarget, type Landing } from './useDropTarget.ts';

/** The edges of a card mean beside it, and the middle of buckets means inside them. */
function landingOn(branch: Branch, depth: number): Landing {
  const edge = canHold(branch) ? 0.25 : 0.5;
  const role = canHold(branch) ? 'bucket' : 'metric';
  if (depth < edge) return { zone: 'before', holder: branch.parent!, before: branch, role };
  return canHold(branch) ? { zone: 'inside', holder: branch } : { zone: 'after', ...after(branch), role };
}

export function BranchCard({ branch }: { branch: Branch }) {
  const { stock, error, aggregations } = useSurroundings();
  const target = useDropTarget((depth) => landingOn(branch, depth));
  const isFaulty = error?.path && branchAt(rootOf(branch), error.path) === branch;

  function onDragStart({ dataTransfer }: DragEvent) {
    dataTransfer.setData(BRANCH_DRAG_TYPE, branch.name);
    useAttention.setState({ dragged: branch.path });
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const keyed = commandsFor(branch).filter(({ shortcut }) => shortcut);
    // A Mac's Delete key is Backspace.
    const all = [...keyed, { ...keyed.at(-1)!, shortcut: 'Backspace' }];
    getHotkeyHandler(all.map(({ shortcut, run }) => [shortcut!, () => run?.()]))(event);
  }

  return (
    <Card
      path={branch.path}
      icon={<KindIcon about={branch.about} />}
      title={branch.kind ? labelOf(branch.kind) : 'No kind'}
      subject={subjectOf(branch)}
      details={detailsOf(branch)}
      tools={
        <Menu position="bottom-end">
          <Menu.Target>
            <IconButton icon={IconDots} className={classes.tool} label={`More for ${branch.name}`} />
          </Menu.Target>
          <Menu.Dropdown>
            <BranchMenu branch={branch} />
          </Menu.Dropdown>
        </Menu>
      }
      error={isFaulty ? error : undefined}
      notes={notesOn(branch, stock, aggregations)}
      head={target}
      button={{ draggable: true, onDragStart, onKeyDown }}
    >
      <BranchForm branch={branch} />
    </Card>
  );
}

const ARROWS: Record<string, string> = { Up: '↑', Down: '↓', Left: '←', Right: '→' };

const keysOf = (shortcut: string) =>
  shortcutLabel(shortcut).replace(/Arrow(\w+)/, (_, side: string) => ARROWS[side]);

/** Recipes read a metric in the buckets around it, or the first metric in buckets. */
function BranchMenu({ branch }: { branch: Branch }) {
  const { stock } = useSurroundings();
  const [holder, metric] = hasBuckets(branch) ? [branch] : [branch.parent!, branch];
  const isReadable = !metric || numbersOf(metric).length > 0;
  const recipes = RECIPES.filter((recipe) => isReadable && !obstacleTo(recipe, holder, stock));
  return (
    <>
      {recipes.map((recipe) => (
        <Menu.Item
          key={recipe.label}
          leftSection={<IconSparkles size={15} />}
          onClick={() => cook(recipe, holder, metric)}
        >
          {recipe.label}
        </Menu.Item>
      ))}
      {recipes.length > 0 && <Menu.Divider />}
      {commandsFor(branch)
        .filter(({ run }) => run)
        .map(({ label, icon: Glyph, shortcut, run }) => (
          <Menu.Item
            key={label}
            leftSection={<Glyph size={15} />}
            rightSection={
              <Text size="xs" c="dimmed" pl="md" aria-hidden>
                {shortcut && keysOf(shortcut)}
              </Text>
            }
            onClick={run}
          >
            {label}
          </Menu.Item>
        ))}
    </>
  );
}
