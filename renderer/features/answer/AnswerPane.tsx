import { Button, EmptyState, Loader } from '@mantine/core';
import { IconAlertTriangle, IconListDetails } from '@tabler/icons-react';
import { memo, useCallback } from 'react';
import { plural, fullNumber } from '../../../engine/charts/format/numbers.ts';
import type { Brush, Pick } from '../../../engine/charts/picks/pick.ts';
import type { ChartSettings } from '../../../engine/charts/settings.ts';
import { isRemote } from '../../../engine/protocol/clusters.ts';
import { useKinds } from '../../client/useKinds.ts';
import { perform } from '../../commands/command.ts';
import { attempt } from '../../ui/notices.ts';
import { useFields } from '../datasets/store.ts';
import { showDocuments, showMatching } from '../documents/store.ts';
import { describeFilters } from '../filters/describe.ts';
import { Results } from '../results/Results.tsx';
import { editRequest, updateTab } from '../tabs/store.ts';
import type { Tab } from '../tabs/tab.ts';
import classes from './AnswerPane.module.css';
import { scopeOfPick, withBrush, withPick } from './picks.ts';
import type { Answer } from './useAnswer.ts';

/** A keystroke changes the tab, and must not draw the charts again. */
const StableResults = memo(Results);

const zoom = (brush: Brush) => attempt('Zooming', () => editRequest((text) => withBrush(text, brush)));

export function AnswerPane({ tab: { id, dataset, settings }, answer }: { tab: Tab; answer: Answer }) {
  const { last, error, loading } = answer;
  const kinds = useKinds();
  const fields = useFields(dataset);
  const changeSettings = useCallback((changed: ChartSettings) => updateTab(id, { settings: changed }), [id]);
  const pick = useCallback(
    (picked: Pick) => {
      if (picked.action !== 'documents')
        attempt('Filtering', () => editRequest((text) => withPick(text, picked)));
      else if (last)
        showDocuments({ dataset, label: picked.label, scope: scopeOfPick(last.request, picked) });
    },
    [dataset, last],
  );
  return (
    <section className={classes.pane} aria-label="Answer" aria-busy={loading}>
      <div className={classes.results}>
        {last && (
          <StableResults
            request={last.request}
            response={last.response}
            kinds={kinds}
            fields={fields}
            fromCluster={isRemote(dataset)}
            stale={loading || Boolean(error)}
            settings={settings}
            caption={[dataset, ...describeFilters(last.request)].join(' · ')}
            onSettingsChange={changeSettings}
            onPick={pick}
            onBrush={zoom}
          />
        )}
        {!last && error && (
          <EmptyState
            role="alert"
            m="auto"
            p="xl"
            icon={<IconAlertTriangle />}
            title="This request has no answer"
            description={error.message}
          />
        )}
        {!last && !error && (
          <Loader m="auto" size="sm" className={classes.late} role="status" aria-label="Running" />
        )}
      </div>
      {last && error && (
        <div className={classes.error} role="alert">
          <IconAlertTriangle size={16} />
          {error.message}
        </div>
      )}
      {last && <Status answer={answer} />}
    </section>
  );
}

function Status({ answer: { last, error, loading } }: { answer: Answer }) {
  const total = last?.response.hits.total;
  return (
    <div className={classes.status}>
      <Button
        variant="subtle"
        size="compact-xs"
        leftSection={<IconListDetails size={14} />}
        onClick={() => perform(showMatching)}
      >
        {total
          ? `${total.relation === 'gte' ? 'At least ' : ''}${plural(total.value, 'document')}`
          : 'Documents'}
      </Button>
      {loading && <span className={classes.late}>Running…</span>}
      <span className={classes.took}>
        {error ? 'Showing the last good answer' : `${fullNumber(last?.response.took ?? 0)} ms`}
      </span>
    </div>
  );
}
