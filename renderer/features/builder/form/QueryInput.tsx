import { SegmentedControl } from '@mantine/core';
import { useState } from 'react';
import { familyOf } from '../../../../engine/protocol/fields.ts';
import { valueAt } from '../../request/parse.ts';
import { setOption } from '../actions.ts';
import { conditionIn, OPERATORS, queryOf, scalarIn, type Condition } from '../model/entries.ts';
import { fieldNamed, fieldsIn, likeliestField } from '../model/fields.ts';
import { EVERYTHING } from '../model/seeds.ts';
import { textOf } from '../model/wording.ts';
import { useSurroundings } from '../store.ts';
import { useBranch, type OptionProps } from './context.ts';
import classes from './Form.module.css';
import { Picker, TextBox } from './inputs.tsx';
import { useFrequentValues } from './useFrequentValues.ts';
import { FieldPicker, SourceInput } from './values.tsx';

const WORDS = ['query_string', 'query'];

/** A query as a search in words, as one condition, or as JSON. It opens as the first of these that fits. */
export function QueryInput({ option, label }: OptionProps) {
  const { parent } = useBranch();
  const { fields } = useSurroundings().stock;
  const [asJson, setAsJson] = useState(false);
  const words = valueAt(option.value, WORDS);
  const condition = conditionIn(option.value);
  const isSearch = typeof words === 'string' || option.value === undefined;
  const natural = isSearch ? 'Search' : condition ? 'Condition' : 'JSON';
  const mode = asJson ? 'JSON' : natural;

  function choose(chosen: string) {
    setAsJson(chosen === 'JSON');
    if (chosen === 'JSON' || chosen === natural) return;
    const field =
      likeliestField(parent!, fields, ['keyword', 'text', 'number', 'boolean', 'ip', 'date'])?.name ?? '';
    setOption(option, chosen === 'Search' ? EVERYTHING : queryOf({ field, operator: 'exists' }));
  }

  function search(typed: string) {
    if (typed === '' && !option.required) setOption(option, undefined, true);
    else setOption({ ...option, path: [...option.path, ...WORDS] }, typed || '*', true);
  }

  return (
    <div className={classes.stack}>
      <SegmentedControl
        className={classes.modes}
        aria-label={`Form of ${label}`}
        data={['Search', 'Condition', 'JSON']}
        value={mode}
        onChange={choose}
      />
      {mode === 'Search' && (
        <TextBox
          label={label}
          value={words === '*' ? '' : textOf(words)}
          placeholder="Such as status:>=500"
          onType={search}
        />
      )}
      {mode === 'Condition' && <ConditionInput option={option} label={label} condition={condition!} />}
      {mode === 'JSON' && (
        // What is typed may become a plain condition on the way, and must not lose its box.
        <div onFocus={() => setAsJson(true)}>
          <SourceInput option={option} label={label} />
        </div>
      )}
    </div>
  );
}

function ConditionInput({ option, condition }: OptionProps & { condition: Condition }) {
  const { parent } = useBranch();
  const { stock } = useSurroundings();
  const field = fieldNamed(stock.fields, condition.field);
  const family = familyOf(field?.type ?? '');
  const isListed =
    field?.aggregatesAs &&
    ['keyword', 'text', 'boolean', 'ip'].includes(family) &&
    condition.operator === 'term';
  const frequent = useFrequentValues(isListed ? field : undefined);
  const set = (changes: Partial<Condition>, typed?: boolean) => {
    // Only text is compared with nothing: a number or a date needs some value to be valid.
    const value =
      condition.value ??
      (family === 'number' ? 0 : family === 'date' ? 'now' : family === 'boolean' ? true : '');
    const next = { ...condition, value, ...changes };
    // `term` on a text field would look for one word, not for the whole value.
    const name =
      changes.operator === 'term'
        ? field?.aggregatesAs
        : changes.operator === 'match'
          ? field?.name
          : undefined;
    setOption(option, queryOf({ ...next, field: name ?? next.field }), typed);
  };
  return (
    <>
      <FieldPicker
        label="Field"
        fields={stock.fields}
        value={condition.field}
        choices={fieldsIn(parent!, stock.fields).map(({ name }) => name)}
        onPick={(name) => set({ field: name, operator: 'exists' })}
      />
      <div className={classes.inline}>
        <Picker
          label="Test"
          className={classes.narrow}
          value={condition.operator}
          choices={Object.keys(OPERATORS)}
          labelOf={(operator) => OPERATORS[operator as Condition['operator']]}
          onPick={(operator) => set({ operator: operator as Condition['operator'] })}
        />
        {condition.operator !== 'exists' && (
          <TextBox
            label="Value"
            value={textOf(condition.value)}
            suggestions={isListed ? frequent : undefined}
            onType={(typed) => set({ value: family === 'number' ? scalarIn(typed) : typed }, true)}
          />
        )}
      </div>
    </>
  );
}
