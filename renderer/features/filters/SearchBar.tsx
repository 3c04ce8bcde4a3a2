import { CloseButton, Combobox, Group, TextInput, useCombobox } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { useEffect, useEffectEvent, useState } from 'react';
import type { DatasetField } from '../../../engine/protocol/datasets.ts';
import { FieldIcon } from '../../ui/FieldIcon.tsx';
import { onTab } from '../tabs/commands.ts';
import { editRequest, useTabs } from '../tabs/store.ts';
import { setSearch } from './search.ts';

const SEARCH_BAR_ID = 'search-bar';

export const focusSearch = onTab(
  { id: 'search', label: 'Search the documents', menu: 'Edit', shortcut: 'mod+shift+F' },
  () => document.getElementById(SEARCH_BAR_ID)?.focus(),
);

const LAST_WORD = /(?<=^|[\s(+-])[\p{L}\p{N}_.@]+$/u;
const MOST_SUGGESTIONS = 8;

interface Props {
  words: string;
  fields: readonly DatasetField[];
  /** Whether the engine could not read the words. The answer says why. */
  refused?: boolean;
}

/** Half a query is seldom valid, so the request changes on Enter, or when the box is left. */
export function SearchBar({ words, fields, refused }: Props) {
  const [draft, setDraft] = useState<string>();
  const combobox = useCombobox();
  const typed = LAST_WORD.exec(draft ?? '')?.[0].toLowerCase();
  const suggestions = typed ? fields.filter(({ name }) => name.toLowerCase().startsWith(typed)) : [];

  function commit(value = draft) {
    if (value !== undefined) editRequest((text) => setSearch(text, value));
    setDraft(undefined);
    combobox.closeDropdown();
  }

  // Run's shortcut is taken before this box sees it, and should include what has been typed here.
  const commitDraft = useEffectEvent(() => commit());
  useEffect(() => useTabs.subscribe(({ runs }, before) => runs !== before.runs && commitDraft()), []);

  function complete(name: string) {
    setDraft(draft?.replace(LAST_WORD, () => `${name.replaceAll(/[^\p{L}\p{N}_.@]/gu, '\\$&')}:`));
    combobox.resetSelectedOption();
  }

  return (
    <Combobox store={combobox} onOptionSubmit={complete} position="bottom-start" width={320} size="xs">
      <Combobox.Target withExpandedAttribute>
        <TextInput
          id={SEARCH_BAR_ID}
          flex={1}
          miw={120}
          aria-label="Search"
          placeholder='Search, such as  status:>=500 AND "timed out"'
          spellCheck={false}
          error={refused && draft === undefined}
          leftSection={<IconSearch size={15} />}
          rightSection={
            words && <CloseButton size="sm" aria-label="Clear the search" onClick={() => commit('')} />
          }
          value={draft ?? words}
          onChange={({ target }) => {
            setDraft(target.value);
            combobox.openDropdown();
            combobox.resetSelectedOption();
          }}
          onBlur={() => commit()}
          onKeyDown={({ key, nativeEvent }) => {
            if (key === 'Enter' && !nativeEvent.isComposing && combobox.getSelectedOptionIndex() < 0)
              commit();
          }}
        />
      </Combobox.Target>
      <Combobox.Dropdown hidden={suggestions.length === 0}>
        <Combobox.Options aria-label="Fields">
          {suggestions.slice(0, MOST_SUGGESTIONS).map(({ name, type }) => (
            <Combobox.Option key={name} value={name}>
              <Group gap={8}>
                <FieldIcon type={type} />
                {name}
              </Group>
            </Combobox.Option>
          ))}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}
