import type { Command } from '../../commands/command.ts';
import { onTab } from '../tabs/commands.ts';
import { editRequest, redo, runAgain, undo } from '../tabs/store.ts';
import { formatText } from './print.ts';

/** Whether the focus is in a box that keeps the browser's own undo and paste. The editor does not. */
export const isInTextBox = () =>
  document.activeElement?.matches(':is(input, textarea):read-write:not(.monaco-editor .inputarea)') ?? false;

function inRequestOrTextBox(step: 'undo' | 'redo', inRequest: () => void) {
  if (!isInTextBox() || !document.execCommand(step)) inRequest();
}

const undoEdit: Command = {
  id: 'undo',
  label: 'Undo',
  menu: 'Edit',
  shortcut: 'mod+Z',
  run: () => inRequestOrTextBox('undo', undo),
};

const redoEdit: Command = {
  id: 'redo',
  label: 'Redo',
  menu: 'Edit',
  shortcut: 'mod+shift+Z',
  run: () => inRequestOrTextBox('redo', redo),
};

export const runRequest = onTab(
  { id: 'run', label: 'Run', menu: 'Request', shortcut: 'mod+Enter' },
  runAgain,
);

export const formatRequest = onTab(
  { id: 'format', label: 'Format JSON', menu: 'Request', shortcut: 'shift+alt+F' },
  () => editRequest(formatText),
);

export const requestCommands = [undoEdit, redoEdit, runRequest, formatRequest];
