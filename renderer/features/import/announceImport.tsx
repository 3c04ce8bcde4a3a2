import { Anchor } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { plural } from '../../../engine/charts/format/numbers.ts';
import type { ImportReport } from '../../../engine/protocol/imports.ts';
import { showImportReport } from './store.ts';

/** Says how an import went. The notice stays if anything was skipped, retyped or remarked on. */
export function announceImport(dataset: string, { loaded, skipped, widened, notes }: ImportReport): void {
  const concerns = [
    skipped > 0 && `${plural(skipped, 'line')} skipped.`,
    widened.length > 0 && `${plural(widened.length, 'column')} became text.`,
    notes.length > 0 && `${plural(notes.length, 'note')} to read.`,
  ].filter(Boolean);
  const showReport = () => {
    notifications.hide(id);
    showImportReport(dataset);
  };
  const id = notifications.show({
    title: `Imported ${plural(loaded, 'row')} into ${dataset}`,
    message: (
      <>
        {concerns.join(' ') || 'Nothing was skipped.'}{' '}
        <Anchor component="button" inherit onClick={showReport}>
          View the report
        </Anchor>
      </>
    ),
    color: concerns.length > 0 ? 'yellow' : 'teal',
    autoClose: concerns.length === 0 && 4000,
    closeButtonProps: { 'aria-label': 'Dismiss' },
  });
}
