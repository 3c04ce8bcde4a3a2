import { Alert, Button, Center, EmptyState, Group, Loader, Modal, Text } from '@mantine/core';
import { IconAlertTriangle, IconFileAlert } from '@tabler/icons-react';
import { useState } from 'react';
import { plural } from '../../../engine/charts/format/numbers.ts';
import type { ImportOptions } from '../../../engine/protocol/imports.ts';
import { stringifyJson } from '../../../engine/protocol/json.ts';
import { useLoaded } from '../../client/useLoaded.ts';
import { attempt } from '../../ui/notices.ts';
import { formatBytes } from '../../ui/numbers.ts';
import { discardDraft, importDraft } from './actions.ts';
import { Destination, useDestinationFault } from './Destination.tsx';
import { MappingInput } from './MappingInput.tsx';
import classes from './PreviewDialog.module.css';
import { PreviewTable } from './PreviewTable.tsx';
import { Prompts, SkippedLine } from './Prompts.tsx';
import { ReadingOptions } from './ReadingOptions.tsx';
import { getPreview } from './routes.ts';
import { editDraft, type Draft } from './store.ts';

const setOptions = (options: ImportOptions) => editDraft({ options });

function usePreview({ files, head, options }: Draft) {
  const file = (files?.[0] ?? head)?.handle;
  const { value, error, loading } = useLoaded(file && stringifyJson([file, options]), (signal) =>
    getPreview({ file: file!, options }, signal),
  );
  // The start of a file may be unreadable where the whole is not.
  return { preview: value, error: files && error, loading };
}

export function PreviewDialog({ draft }: { draft: Draft }) {
  const { files, options, failure } = draft;
  const { preview, error, loading } = usePreview(draft);
  const [isMappingValid, setMappingValid] = useState(true);
  const fault = useDestinationFault(draft);
  const isReady = preview?.questions.length === 0 && !error && !fault && isMappingValid;
  return (
    <Modal
      opened
      centered
      size={1180}
      padding={0}
      title={<Heading {...draft} />}
      onClose={discardDraft}
      closeOnClickOutside={false}
      classNames={{ content: classes.dialog, header: classes.header, body: classes.body }}
    >
      <div className={classes.options}>
        <ReadingOptions
          shown={{ encoding: 'utf-8', ...preview?.options, ...options }}
          onChange={(change) => setOptions({ ...options, ...change })}
        />
        <MappingInput
          mapping={options.mapping}
          onChange={(mapping) => setOptions({ ...options, mapping })}
          onValidity={setMappingValid}
        />
      </div>
      <div className={classes.preview} aria-busy={loading}>
        {failure && (
          <Alert
            color="red"
            icon={<IconAlertTriangle size={18} />}
            title="Nothing was imported"
            className={classes.prompt}
          >
            {failure}
          </Alert>
        )}
        {error && <Unreadable reason={error.message} canUndo={Object.keys(options).length > 0} />}
        {!error && preview && (
          <>
            {/* Until the file has loaded, the preview's last line may be cut. */}
            {files && preview.firstSkipped && <SkippedLine {...preview.firstSkipped} />}
            <Prompts preview={preview} options={options} onChange={setOptions} />
            <PreviewTable preview={preview} options={options} onChange={setOptions} />
          </>
        )}
        {!error && !preview && (
          <Center flex={1}>
            <Loader size="sm" aria-label="Reading the file" />
          </Center>
        )}
      </div>
      <Group className={classes.footer} gap="xs" wrap="nowrap">
        <Destination draft={draft} fault={fault} />
        <Button variant="default" ml="auto" flex="none" onClick={discardDraft}>
          Cancel
        </Button>
        <Button
          flex="none"
          miw={96}
          disabled={!files || !isReady}
          leftSection={!files && <Loader size={12} color="gray" aria-hidden />}
          onClick={() => attempt('Import', importDraft)}
        >
          {files ? 'Import' : 'Loading the file…'}
        </Button>
      </Group>
    </Modal>
  );
}

function Heading({ chosen }: Draft) {
  const bytes = chosen.reduce((sum, file) => sum + file.bytes, 0);
  return (
    <>
      Import {chosen[0].name}
      {chosen.length > 1 && ` and ${plural(chosen.length - 1, 'more file')}`}
      <Text span size="sm" c="dimmed" ml="xs">
        {formatBytes(bytes)}
      </Text>
    </>
  );
}

function Unreadable({ reason, canUndo }: { reason: string; canUndo: boolean }) {
  return (
    <EmptyState
      role="alert"
      m="auto"
      maw={560}
      icon={<IconFileAlert />}
      title="The file cannot be read this way"
      description={reason}
    >
      {canUndo && (
        <EmptyState.Actions>
          <Button variant="default" onClick={() => setOptions({})}>
            Undo my choices
          </Button>
        </EmptyState.Actions>
      )}
    </EmptyState>
  );
}
