import { Alert, CloseButton, Code, Drawer, EmptyState, Group, Loader, Text } from '@mantine/core';
import { useState } from 'react';
import { plural, fullNumber } from '../../../engine/charts/format/numbers.ts';
import { familyOf } from '../../../engine/protocol/fields.ts';
import { stringifyJson } from '../../../engine/protocol/json.ts';
import type { Hit } from '../../client/routes.ts';
import { useFields } from '../datasets/store.ts';
import { DocumentsMenu } from '../results/export/DocumentsMenu.tsx';
import { columnsOf } from './cells.ts';
import classes from './Documents.module.css';
import { Grid } from './Grid.tsx';
import { showDocuments, useDocuments, type Selection } from './store.ts';
import { MOST_ROWS, usePages, type Sort } from './usePages.ts';

/** A wider document is read whole, beside the grid. */
const MOST_COLUMNS = 60;

export function Documents() {
  const { selection } = useDocuments();
  return selection && <DocumentsDrawer selection={selection} />;
}

function DocumentsDrawer({ selection }: { selection: Selection }) {
  const columns = columnsOf(useFields(selection.dataset));
  const date = columns.find(
    ({ type, aggregatesAs, nestedUnder }) => familyOf(type) === 'date' && aggregatesAs && !nestedUnder,
  );
  const [sort, setSort] = useState<Sort | undefined>(date && { field: date.name, order: 'desc' });
  const [firstRow, setFirstRow] = useState(0);
  const [opened, setOpened] = useState<Hit>();
  const { total, hitAt, error, loading } = usePages(selection, sort, firstRow);
  const remarks = [
    selection.label,
    total !== undefined && total > MOST_ROWS && `the first ${fullNumber(MOST_ROWS)} in this order are listed`,
    columns.length > MOST_COLUMNS && `open a row for all ${fullNumber(columns.length)} fields`,
  ];
  return (
    <Drawer.Root
      opened
      position="bottom"
      size="64%"
      onClose={() => showDocuments()}
      classNames={{ content: classes.drawer }}
    >
      <Drawer.Overlay backgroundOpacity={0.2} />
      <Drawer.Content aria-label="Documents">
        <Group className={classes.header} gap="xs" wrap="nowrap">
          <Text component="h2" size="sm" fw={600} flex="none">
            {total === undefined ? 'Documents' : plural(total, 'document')}
          </Text>
          <Text size="sm" c="dimmed" truncate>
            {remarks.filter(Boolean).join(' · ')}
          </Text>
          <DocumentsMenu dataset={selection.dataset} scope={selection.scope} />
          {loading && <Loader size={14} aria-label="Loading" role="status" />}
          <Drawer.CloseButton aria-label="Close" />
        </Group>
        {error && (
          <Alert color="red" radius={0} py="xs">
            {error.message}
          </Alert>
        )}
        <div className={classes.body}>
          {total === 0 && <EmptyState m="auto" size="sm" title="No document matches" />}
          {total !== undefined && total > 0 && (
            <Grid
              columns={columns.slice(0, MOST_COLUMNS)}
              rows={Math.min(total, MOST_ROWS)}
              hitAt={hitAt}
              sort={sort}
              opened={opened}
              onSort={setSort}
              onScroll={setFirstRow}
              onOpen={setOpened}
            />
          )}
          {opened && (
            <section className={classes.whole} aria-label="Document" tabIndex={0}>
              <Group justify="space-between" wrap="nowrap">
                <Text size="xs" c="dimmed" truncate>
                  _id {opened._id}
                </Text>
                <CloseButton size="sm" aria-label="Close the document" onClick={() => setOpened(undefined)} />
              </Group>
              <Code block p={0} bg="none">
                {stringifyJson(opened._source ?? {}, 2)}
              </Code>
            </section>
          )}
        </div>
      </Drawer.Content>
    </Drawer.Root>
  );
}
