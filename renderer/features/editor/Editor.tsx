import { useComputedColorScheme } from '@mantine/core';
import { editor, KeyCode, KeyMod, MarkerSeverity } from 'monaco-editor/editor';
import { useEffect, useLayoutEffect, useRef } from 'react';
import type { EngineError } from '../../../engine/protocol/errors.ts';
import { activeTab, editRequest, redo } from '../tabs/store.ts';
import { difference } from './difference.ts';
import type { Fix } from './fixes.ts';
import { defineLanguage, LANGUAGE, OPTIONS } from './monaco.ts';
import { engineProblem, syntaxProblem, type Problem } from './problems.ts';
import { rangeOf, registerProviders } from './providers.ts';

interface Props {
  text: string;
  /** The engine's answer to this very text, if it was a refusal. */
  error?: EngineError;
  fix?: Fix;
}

/** Call it once, before the first editor is shown. */
export function prepareEditor(): void {
  defineLanguage();
  registerProviders();
}

/** Shows the active tab's text. Undo is the tab's, not Monaco's, so that it covers every kind of edit. */
export function Editor({ text, error, fix }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<editor.IStandaloneCodeEditor>(null);
  const following = useRef(false);
  const scheme = useComputedColorScheme('light', { getInitialValueInEffect: false });

  useLayoutEffect(() => {
    const created = editor.create(host.current!, { ...OPTIONS, value: activeTab()?.text });
    created.getModel()!.setEOL(editor.EndOfLineSequence.LF);
    created.onDidChangeModelContent(
      () => following.current || editRequest(() => created.getValue(), 'typing'),
    );
    created.addAction({ id: 'redo', label: 'Redo', keybindings: [KeyMod.CtrlCmd | KeyCode.KeyY], run: redo });
    view.current = created;
    return () => created.dispose();
  }, []);

  useLayoutEffect(() => editor.setTheme(scheme), [scheme]);

  useLayoutEffect(() => {
    const model = view.current!.getModel()!;
    const change = difference(model.getValue(), text);
    if (change.start === change.end && change.text === '') return;
    const range = rangeOf(model, change);
    following.current = true;
    model.applyEdits([{ range, text: change.text }]);
    following.current = false;
    view.current!.revealLineInCenterIfOutsideViewport(range.startLineNumber);
  }, [text]);

  useEffect(() => {
    const model = view.current!.getModel()!;
    const marker = (severity: MarkerSeverity) => (problem: Problem) => {
      const { startLineNumber, startColumn, endLineNumber, endColumn } = rangeOf(model, problem);
      return { startLineNumber, startColumn, endLineNumber, endColumn, severity, message: problem.message };
    };
    const fault = syntaxProblem(text) ?? (error && engineProblem(text, error));
    const faults = (fault ? [fault] : []).map(marker(MarkerSeverity.Error));
    editor.setModelMarkers(model, LANGUAGE, [
      ...faults,
      ...(fix?.problems ?? []).map(marker(MarkerSeverity.Info)),
    ]);
  }, [text, error, fix]);

  return <div ref={host} style={{ flex: 1, minHeight: 0, overflow: 'hidden' }} />;
}
