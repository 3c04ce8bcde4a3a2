import { NativeSelect, SegmentedControl, Text, TextInput } from '@mantine/core';
import { plural } from '../../../engine/charts/format/numbers.ts';
import { splitAddress } from '../../../engine/protocol/clusters.ts';
import { useDatasets } from '../datasets/store.ts';
import { datasetNameOf, unusedName } from './draft.ts';
import { editDraft, type Draft } from './store.ts';

const MODES: { value: Draft['mode']; label: string }[] = [
  { value: 'create', label: 'New dataset' },
  { value: 'append', label: 'Append to' },
  { value: 'replace', label: 'Replace' },
];

/** Files go only into datasets on this computer. */
const useLocalDatasets = () => useDatasets(({ list }) => list).filter(({ name }) => !splitAddress(name));

export function useDestinationFault({ index, mode }: Draft): string | undefined {
  const exists = useLocalDatasets().some(({ name }) => name === index);
  if (index === '') return mode === 'create' ? 'Give the dataset a name.' : 'Choose a dataset.';
  return mode === 'create' && exists ? 'A dataset has this name already.' : undefined;
}

export function Destination({ draft: { chosen, index, mode }, fault }: { draft: Draft; fault?: string }) {
  const datasets = useLocalDatasets();
  const names = datasets.map(({ name }) => name);
  const setMode = (next: Draft['mode']) => {
    const namesake = datasetNameOf(chosen[0].name);
    // Nothing is ever replaced only because it came first in the list.
    const existing = [index, namesake].find((name) => names.includes(name)) ?? '';
    editDraft({ mode: next, index: next === 'create' ? unusedName(namesake, names) : existing });
  };
  const rows = plural(datasets.find(({ name }) => name === index)?.documents ?? 0, 'row');
  const outcome = {
    create: '',
    append: `Adds to its ${rows}.`,
    replace: `Its ${rows} go. Its saved charts stay.`,
  }[mode];
  return (
    <>
      {names.length > 0 ? (
        <SegmentedControl
          aria-label="Where the rows go"
          flex="none"
          data={MODES}
          value={mode}
          onChange={setMode}
        />
      ) : (
        <Text size="xs" fw={500}>
          Dataset name
        </Text>
      )}
      {mode === 'create' ? (
        <TextInput
          aria-label="Dataset name"
          data-autofocus
          w={220}
          spellCheck={false}
          value={index}
          error={Boolean(fault)}
          onChange={({ currentTarget }) =>
            editDraft({ index: currentTarget.value.toLowerCase().replaceAll(' ', '-') })
          }
        />
      ) : (
        <NativeSelect
          aria-label="Dataset"
          size="xs"
          w={220}
          data={index ? names : ['', ...names]}
          value={index}
          onChange={({ currentTarget }) => editDraft({ index: currentTarget.value })}
        />
      )}
      <Text size="xs" c={fault ? 'var(--mantine-color-error)' : 'dimmed'}>
        {fault ?? outcome}
      </Text>
    </>
  );
}
