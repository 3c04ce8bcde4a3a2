import {
  IconArrowDown,
  IconArrowsUpDown,
  IconArrowUp,
  IconCopy,
  IconIndentDecrease,
  IconIndentIncrease,
  IconPencil,
  IconTrash,
  type Icon,
} from '@tabler/icons-react';
import { change } from '../actions.ts';
import { canSwap, duplicate, move, placeTowards, remove, swap, type Direction } from '../model/arrange.ts';
import type { Branch } from '../model/outline.ts';
import { useAttention } from '../store.ts';

/** Something to do to one aggregation. Its menu and its keys both read this. */
export interface BranchCommand {
  readonly label: string;
  readonly icon: Icon;
  readonly shortcut?: string;
  /** Absent where it cannot be done. */
  readonly run?: () => void;
}

export function commandsFor(branch: Branch): BranchCommand[] {
  const { path } = branch;
  const step = (direction: Direction) => {
    const place = placeTowards(branch, direction);
    return place && (() => change((text) => move(text, branch, place), 'focus', path));
  };
  const rename = () => useAttention.setState({ open: path, focus: { path, part: 'name' } });
  const trade = () => change((text) => swap(text, branch), 'focus', path);
  return [
    { label: 'Rename', icon: IconPencil, shortcut: 'F2', run: rename },
    {
      label: 'Duplicate',
      icon: IconCopy,
      shortcut: 'mod+D',
      run: () => change((text) => duplicate(text, branch), 'focus'),
    },
    { label: 'Move up', icon: IconArrowUp, shortcut: 'alt+ArrowUp', run: step('up') },
    { label: 'Move down', icon: IconArrowDown, shortcut: 'alt+ArrowDown', run: step('down') },
    { label: 'Move in', icon: IconIndentIncrease, shortcut: 'alt+ArrowRight', run: step('in') },
    { label: 'Move out', icon: IconIndentDecrease, shortcut: 'alt+ArrowLeft', run: step('out') },
    { label: 'Swap with outer buckets', icon: IconArrowsUpDown, run: canSwap(branch) ? trade : undefined },
    {
      label: 'Remove',
      icon: IconTrash,
      shortcut: 'Delete',
      run: () => change((text) => remove(text, branch), 'focus'),
    },
  ];
}
