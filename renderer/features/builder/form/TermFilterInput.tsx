import { SegmentedControl, TagsInput } from '@mantine/core';
import { useState } from 'react';
import { familyOf } from '../../../../engine/protocol/fields.ts';
import type { Json } from '../../../../engine/protocol/json.ts';
import { setOption } from '../actions.ts';
import { partOf, typesOf } from '../model/controls.ts';
import { scalarIn } from '../model/entries.ts';
import { fieldNamed } from '../model/fields.ts';
import { textOf } from '../model/wording.ts';
import { useSurroundings } from '../store.ts';
import { useBranch, type OptionProps } from './context.ts';
import classes from './Form.module.css';
import { TextBox } from './inputs.tsx';
import { useFrequentValues } from './useFrequentValues.ts';
import { TextValue } from './values.tsx';

type Mode = 'Values' | 'Pattern' | 'Partition';

const FIRST_PARTITION = { partition: 0, num_partitions: 10 };

function modeOf(value: Json): Mode {
  if (Array.isArray(value)) return 'Values';
  return typeof value === 'string' ? 'Pattern' : 'Partition';
}

/** `include` or `exclude`: a list of values, a regular expression, or one partition of all the values. */
export function TermFilterInput({ option, label }: OptionProps) {
  const [whileEmpty, setWhileEmpty] = useState<Mode>('Values');
  const mode = option.value === undefined ? whileEmpty : modeOf(option.value);
  const modes: Mode[] = ['Values', 'Pattern'];
  if (typesOf(option.schema).includes('object')) modes.push('Partition');

  function choose(chosen: Mode) {
    setWhileEmpty(chosen);
    if (chosen === 'Partition') setOption(option, FIRST_PARTITION);
    else if (option.value !== undefined) setOption(option, undefined);
  }

  function typePattern(typed: string) {
    setWhileEmpty('Pattern');
    setOption(option, typed || undefined, true);
  }

  return (
    <div className={classes.stack}>
      <SegmentedControl
        className={classes.modes}
        aria-label={`Form of ${label}`}
        data={modes}
        value={mode}
        onChange={choose}
      />
      {mode === 'Values' && <ValuesInput option={option} label={label} />}
      {mode === 'Pattern' && (
        <TextBox
          label={label}
          value={textOf(option.value)}
          placeholder="Such as web-.*"
          onType={typePattern}
        />
      )}
      {mode === 'Partition' && (
        <div className={classes.inline}>
          <TextValue option={partOf(option, 'partition')} label="Partition" />
          of
          <TextValue option={partOf(option, 'num_partitions')} label="Number of partitions" />
        </div>
      )}
    </div>
  );
}

function ValuesInput({ option, label }: OptionProps) {
  const field = fieldNamed(useSurroundings().stock.fields, useBranch().options.field);
  const suggestions = useFrequentValues(field);
  const listed = new Map([option.value ?? []].flat().map((value) => [textOf(value), value]));
  const read = field && familyOf(field.type) === 'number' ? scalarIn : String;

  function onChange(texts: string[]) {
    const values = texts.map((text) => listed.get(text) ?? read(text));
    setOption(option, values.length > 0 ? values : undefined);
  }

  return (
    <TagsInput
      aria-label={label}
      placeholder="Add a value"
      data={suggestions}
      value={[...listed.keys()]}
      // A term may hold a comma, and may differ from another by its case alone.
      splitChars={[]}
      isDuplicate={(text) => listed.has(text)}
      comboboxProps={{ shadow: 'md', keepMounted: false }}
      onChange={onChange}
    />
  );
}
