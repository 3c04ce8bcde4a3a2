import { Checkbox, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { plural } from '../../../engine/charts/format/numbers.ts';
import { splitAddress } from '../../../engine/protocol/clusters.ts';
import { isJsonObject } from '../../../engine/protocol/json.ts';
import { call, route } from '../../client/http.ts';
import { useLoaded } from '../../client/useLoaded.ts';
import { useDatasets } from '../datasets/store.ts';
import { parseRequest } from '../request/parse.ts';
import { useActiveTab } from '../tabs/store.ts';
import { TransferDialog } from './TransferDialog.tsx';
import { useTransfer } from './useTransfer.ts';

export function PullDialog({ dataset }: { dataset: string }) {
  const transfer = useTransfer();
  const tab = useActiveTab();
  const typed = tab?.dataset === dataset ? parseRequest(tab.text).request?.query : undefined;
  const [narrowed, setNarrowed] = useState(true);
  const [name, setName] = useState(splitAddress(dataset)?.index ?? '');
  const index = name.trim();
  const query = narrowed && isJsonObject(typed) ? typed : undefined;
  const taken = useDatasets(({ list }) => list.some((one) => one.name === index));
  const { value, error } = useLoaded(String(narrowed), (signal) =>
    call<{ count: number }>('POST', route`/${dataset}/_count`, { body: { query }, signal }),
  );

  return (
    <TransferDialog
      title={`Pull ${dataset} to this computer`}
      destination={index}
      transfer={transfer}
      action="Pull"
      onStart={index && !taken ? () => transfer.start({ from: dataset, index, query }) : undefined}
    >
      <TextInput
        label="New dataset"
        data-autofocus
        error={taken && 'A dataset has this name already.'}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      {typed !== undefined && (
        <Checkbox
          label="Only the documents that this tab’s query matches"
          checked={narrowed}
          onChange={({ target }) => setNarrowed(target.checked)}
        />
      )}
      <Text size="xs" c="dimmed">
        {error?.message ??
          (value
            ? `${plural(value.count, 'document')} will be copied, with their ids and mapping.`
            : 'Counting…')}
      </Text>
    </TransferDialog>
  );
}
