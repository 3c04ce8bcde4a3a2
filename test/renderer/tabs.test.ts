import { expect, test } from 'vitest';
import { redone, undone, withText } from '../../renderer/features/tabs/tab.ts';

const EMPTY = { text: '', past: [], future: [] };
const typing = (at) => ({ kind: 'typing', at });

test('keystrokes are undone together, until a pause or another kind of edit', () => {
  const edits = [
    ['a', typing(0)],
    ['ab', typing(300)],
    ['abc', typing(2000)],
    ['pill'],
    ['pills', typing(2100)],
  ];
  const tab = edits.reduce((last, [text, burst]) => withText(last, text, burst), EMPTY);
  expect(tab.past).toEqual(['', 'ab', 'abc', 'pill']);
});

test('redo returns what undo took, until a new edit', () => {
  const back = undone(withText(EMPTY, 'a'));
  expect([back.text, redone(back).text, redone(withText(back, 'b')).text]).toEqual(['', 'a', 'b']);
});
