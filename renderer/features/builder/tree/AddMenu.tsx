import { Combobox, UnstyledButton, useCombobox } from '@mantine/core';
import { IconPlus, IconSearch } from '@tabler/icons-react';
import { useEffect, useState } from 'react';
import { add, cook } from '../actions.ts';
import { offerOf } from '../model/add.ts';
import type { Branch, Kind, Stock } from '../model/outline.ts';
import { obstacleTo, RECIPES } from '../model/recipes.ts';
import { labelOf } from '../model/wording.ts';
import { useSurroundings } from '../store.ts';
import { KindIcon } from './KindIcon.tsx';
import classes from './Tree.module.css';
import { useDropTarget } from './useDropTarget.ts';

type Group = 'bucket' | 'metric' | 'pipeline';

interface Choice {
  readonly section: string;
  readonly label: string;
  readonly kind: string;
  readonly about: Kind;
  readonly summary: string;
  readonly obstacle?: string;
  readonly choose: () => void;
}

function choicesFor(holder: Branch, group: Group, stock: Stock): Choice[] {
  const { aggregations } = stock.kinds;
  const recipes = (group === 'pipeline' ? RECIPES : []).map((recipe) => ({
    ...recipe,
    section: 'Recipes',
    about: aggregations[recipe.kind],
    obstacle: obstacleTo(recipe, holder, stock),
    choose: () => cook(recipe, holder),
  }));
  const kinds = Object.entries(aggregations)
    .filter(([, { role }]) => role.endsWith(group))
    .map(([kind, about]) => {
      const { options = {}, obstacle } = offerOf(holder, kind, stock);
      const choose = () => add(holder, kind, options);
      return {
        section: `${labelOf(group)}s`,
        label: labelOf(kind),
        kind,
        about,
        summary: about.summary,
        obstacle,
        choose,
      };
    });
  const all = [...recipes, ...kinds];
  const barred = all.filter(({ obstacle }) => obstacle).map((choice) => ({ ...choice, section: 'Not here' }));
  return [...all.filter(({ obstacle }) => !obstacle), ...barred];
}

/** Those that have the words in their name come before those that have them in their summary. */
function matching(choices: readonly Choice[], typed: string): Choice[] {
  const needle = typed.trim().toLowerCase();
  const named = choices.filter(({ label, kind }) => `${label} ${kind}`.toLowerCase().includes(needle));
  const found =
    named.length > 0 ? named : choices.filter(({ summary }) => summary.toLowerCase().includes(needle));
  const isExact = ({ label, kind }: Choice) => Number(label.toLowerCase() === needle || kind === needle);
  return found.toSorted((a, b) => isExact(b) - isExact(a));
}

/** A button that lists the kinds of one role, and takes a dropped field as that role. */
export function AddMenu({ holder, group }: { holder: Branch; group: Group }) {
  const { stock } = useSurroundings();
  const [typed, setTyped] = useState('');
  const combobox = useCombobox({
    onDropdownOpen: () => combobox.focusSearchInput(),
    onDropdownClose: () => setTyped(''),
  });
  const { dropdownOpened, selectFirstOption } = combobox;
  useEffect(() => {
    if (dropdownOpened && typed) selectFirstOption();
  }, [dropdownOpened, typed, selectFirstOption]);
  const target = useDropTarget(() => ({
    zone: 'inside',
    holder,
    role: group === 'bucket' ? group : 'metric',
  }));
  const choices = dropdownOpened ? matching(choicesFor(holder, group, stock), typed) : [];
  const name = `Add a ${group} ${holder.parent ? `in ${holder.name}` : 'at the top'}`;

  function submit(label: string) {
    combobox.closeDropdown();
    choices.find((choice) => choice.label === label)?.choose();
  }

  return (
    <Combobox
      store={combobox}
      width={330}
      position="bottom-start"
      shadow="md"
      keepMounted={false}
      onOptionSubmit={submit}
    >
      <Combobox.Target targetType="button" withAriaAttributes={false} withKeyboardNavigation={false}>
        <UnstyledButton
          className={classes.adder}
          aria-label={name}
          aria-haspopup="listbox"
          aria-expanded={dropdownOpened}
          onClick={() => combobox.toggleDropdown()}
          {...target}
        >
          <IconPlus size={12} stroke={2.25} aria-hidden />
          {labelOf(group)}
        </UnstyledButton>
      </Combobox.Target>
      <Combobox.Dropdown>
        <Combobox.Search
          aria-label={`Find a ${group}`}
          placeholder={`Find a ${group}`}
          leftSection={<IconSearch size={14} />}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={({ key }) => key === 'Escape' && combobox.focusTarget()}
        />
        <Combobox.Options className={classes.choices} aria-label={name} tabIndex={0}>
          {Map.groupBy(choices, ({ section }) => section)
            .entries()
            .map(([section, members]) => (
              <Combobox.Group key={section} label={section}>
                {members.map((choice) => (
                  <Entry key={choice.label} {...choice} />
                ))}
              </Combobox.Group>
            ))
            .toArray()}
          {choices.length === 0 && <Combobox.Empty>No {group} has that name.</Combobox.Empty>}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}

function Entry({ label, about, summary, obstacle }: Choice) {
  return (
    <Combobox.Option
      value={label}
      disabled={Boolean(obstacle)}
      aria-disabled={Boolean(obstacle)}
      className={classes.choice}
    >
      <KindIcon about={about} />
      <span>
        <b>{label}</b>
        <small>{obstacle ?? summary.replaceAll('`', '')}</small>
      </span>
    </Combobox.Option>
  );
}
