import { applyEdits, format } from 'jsonc-parser';
import type { Command } from '../../commands/command.ts';
import { activeTab, editRequest, redo, runAgain, undo } from '../tabs/store.ts';

const enabled = () => activeTab() !== undefined;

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

export const runRequest: Command = {
  id: 'run',
  label: 'Run',
  menu: 'Request',
  shortcut: 'mod+Enter',
  enabled,
  run: runAgain,
};

export const formatRequest: Command = {
  id: 'format',
  label: 'Format JSON',
  menu: 'Request',
  shortcut: 'shift+alt+F',
  enabled,
  run: () =>
    editRequest((text) => applyEdits(text, format(text, undefined, { insertSpaces: true, tabSize: 2 }))),
};

export const requestCommands = [undoEdit, redoEdit, runRequest, formatRequest];
