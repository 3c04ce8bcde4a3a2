import { useEffect } from 'react';
import type { FileHandle } from '../../../engine/protocol/imports.ts';
import { attempt } from '../../ui/notices.ts';
import { previewHandles } from './actions.ts';
import { DropTarget } from './DropTarget.tsx';
import { PreviewDialog } from './PreviewDialog.tsx';
import { ProgressDialog } from './ProgressDialog.tsx';
import { ReportDialog } from './ReportDialog.tsx';
import { useImports } from './store.ts';

/** `aggscope open FILE` hands a browser its files in the address. */
function takeFilesFromAddress(): FileHandle[] {
  const files = new URLSearchParams(location.hash.slice(1)).get('files');
  if (!files) return [];
  history.replaceState(null, '', location.pathname);
  return JSON.parse(files) as FileHandle[];
}

/** Every way in for a file, and the dialogs that follow. */
export function Imports() {
  const { draft, reportOf } = useImports();
  useEffect(() => {
    attempt('Opening the file', () => previewHandles(takeFilesFromAddress()));
    return window.desktop?.onOpenFiles((files) => attempt('Opening the file', () => previewHandles(files)));
  }, []);
  return (
    <>
      <DropTarget />
      {draft?.progress && <ProgressDialog index={draft.index} progress={draft.progress} />}
      {draft && !draft.progress && <PreviewDialog key={draft.chosen[0].name} draft={draft} />}
      {reportOf !== undefined && <ReportDialog dataset={reportOf} />}
    </>
  );
}
