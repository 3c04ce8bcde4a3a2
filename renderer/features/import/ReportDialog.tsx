import {
  Button,
  Code,
  Group,
  List,
  Modal,
  Paper,
  SimpleGrid,
  Stack,
  Table,
  Text,
  Title,
} from '@mantine/core';
import type { ReactNode } from 'react';
import { plural, fullNumber } from '../../../engine/charts/format/numbers.ts';
import { mappingThatKeeps, type ImportReport, type WidenedColumn } from '../../../engine/protocol/imports.ts';
import { getDataset } from '../../client/routes.ts';
import { useLoaded } from '../../client/useLoaded.ts';
import { canImportAgain, previewWithTypeKept } from './actions.ts';
import { showImportReport } from './store.ts';

export function ReportDialog({ dataset }: { dataset: string }) {
  const { value, error, loading } = useLoaded(dataset, () => getDataset(dataset));
  return (
    <Modal
      opened={!loading}
      centered
      size={720}
      title={`Import report for ${dataset}`}
      onClose={() => showImportReport(undefined)}
    >
      {value?.report ? (
        <Report {...value.report} canRepeat={canImportAgain(dataset)} />
      ) : (
        <Text c="dimmed">{error?.message ?? 'This dataset was not imported from a file.'}</Text>
      )}
    </Modal>
  );
}

function Report(report: ImportReport & { canRepeat: boolean }) {
  const { files, read, loaded, skipped, widened, notes, canRepeat } = report;
  return (
    <Stack gap="lg">
      <div>
        <SimpleGrid cols={3} spacing="xs">
          <Figure label="Rows read" value={read} />
          <Figure label="Loaded" value={loaded} />
          <Figure label="Skipped" value={skipped} />
        </SimpleGrid>
        <Text size="xs" c="dimmed" mt={6} lineClamp={2}>
          From {files.join(', ')}
        </Text>
      </div>
      {notes.length > 0 && (
        <Section title="Notes">
          <List size="sm" spacing={4}>
            {notes.map((note) => (
              <List.Item key={note}>{note}</List.Item>
            ))}
          </List>
        </Section>
      )}
      {widened.length > 0 && (
        <Section title="Columns that became text">
          {widened.map((column) => (
            <Widened key={column.field} column={column} canRepeat={canRepeat} />
          ))}
        </Section>
      )}
      {skipped > 0 && <SkippedLines {...report} />}
    </Stack>
  );
}

function Figure({ label, value }: { label: string; value: number }) {
  return (
    <Paper bg="var(--chrome)" px="md" py="xs">
      <Text size="xs" c="dimmed">
        {label}
      </Text>
      <Text size="xl" fw={600}>
        {fullNumber(value)}
      </Text>
    </Paper>
  );
}

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Stack component="section" gap={6}>
      <Title order={3} fz="sm">
        {title}
      </Title>
      {children}
    </Stack>
  );
}

function Widened({ column, canRepeat }: { column: WidenedColumn; canRepeat: boolean }) {
  const { field, from, value, file, line } = column;
  return (
    <Group wrap="nowrap" justify="space-between">
      <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
        <b>{field}</b> holds <Code>{value}</Code> on line {fullNumber(line)} of {file}.
        {!canRepeat && (
          <>
            {' '}
            To have it as {from} anyway, import the file with the mapping{' '}
            <Code>{JSON.stringify(mappingThatKeeps(column))}</Code>
          </>
        )}
      </Text>
      {canRepeat && (
        <Button variant="default" flex="none" onClick={() => previewWithTypeKept(column)}>
          Import as {from} anyway…
        </Button>
      )}
    </Group>
  );
}

function SkippedLines({ files, skipped, skippedLines }: ImportReport) {
  const hasMany = files.length > 1;
  const body = skippedLines.map(({ file, line, reason }) => [
    ...(hasMany ? [file] : []),
    fullNumber(line),
    reason,
  ]);
  const unlisted = skipped - skippedLines.length;
  return (
    <Section title="Skipped lines">
      <Table
        fz="xs"
        borderColor="var(--line)"
        data={{
          head: [...(hasMany ? ['File'] : []), 'Line', 'Reason'],
          body,
          caption: unlisted > 0 ? `and ${plural(unlisted, 'more line')}` : undefined,
        }}
      />
    </Section>
  );
}
