/** The controls for an option that is one value. */
import { Checkbox } from '@mantine/core';
import type { DatasetField } from '../../../../engine/protocol/datasets.ts';
import { familyOf } from '../../../../engine/protocol/fields.ts';
import { isJsonObject, type Json } from '../../../../engine/protocol/json.ts';
import { FieldIcon } from '../../../ui/FieldIcon.tsx';
import { timeZones } from '../../../ui/timeZones.ts';
import { renameKey, setSource, sourceAt, typedSource } from '../../request/edits.ts';
import { parseRequest } from '../../request/parse.ts';
import { editRequest } from '../../tabs/store.ts';
import { become, setInnerField, setOption } from '../actions.ts';
import { formOf, keyOf, partOf, typesOf, type Option } from '../model/controls.ts';
import {
  comparisonIn,
  COMPARISONS,
  comparisonScript,
  intervalKey,
  numberIn,
  scalarIn,
} from '../model/entries.ts';
import { fieldNamed, fieldsIn, nameFor, nestedPathsIn } from '../model/fields.ts';
import { optionsPath, samePath } from '../model/outline.ts';
import { pathsIn } from '../model/paths.ts';
import { pathLabel, textOf } from '../model/wording.ts';
import { useSurroundings } from '../store.ts';
import { useBranch, type OptionProps } from './context.ts';
import classes from './Form.module.css';
import { Picker, TextBox } from './inputs.tsx';

/** What every picker of an option shares. */
const picking = ({ option, label }: OptionProps) => ({
  label,
  value: option.value === undefined ? undefined : textOf(option.value),
  placeholder: textOf(option.schema.default) || 'Default',
  onPick: (choice: string) => setOption(option, choice),
  onClear: option.required ? undefined : () => setOption(option, undefined),
});

export function FieldPicker({
  fields,
  ...props
}: Parameters<typeof Picker>[0] & { fields: readonly DatasetField[] }) {
  const iconOf = (name?: string) => <FieldIcon type={fieldNamed(fields, name)?.type ?? ''} />;
  return (
    <Picker
      {...props}
      leftSection={iconOf(props.value)}
      renderOption={({ option }) => (
        <>
          {iconOf(option.value)}
          {option.label}
        </>
      )}
    />
  );
}

export function FieldInput(props: OptionProps) {
  const branch = useBranch();
  const { fields } = useSurroundings().stock;
  const { families, path } = props.option;
  const choices = fieldsIn(branch.parent ?? branch, fields, families).map((field) =>
    nameFor(field, families)!,
  );
  const shared = picking(props);
  const isMain = samePath(path, [...optionsPath(branch), 'field']);
  const isDispensable = isMain && (branch.options.script !== undefined || !branch.about?.example.field);
  return (
    <FieldPicker
      {...shared}
      fields={fields}
      choices={choices}
      placeholder="Choose a field"
      onPick={(field) =>
        isMain
          ? become(branch, branch.kind, { ...branch.options, field })
          : setInnerField(branch, props.option, field)
      }
      onClear={isDispensable ? shared.onClear : undefined}
    />
  );
}

export function NestedPathInput(props: OptionProps) {
  const { parent, kind } = useBranch();
  const choices = nestedPathsIn(parent!, useSurroundings().stock.fields, kind);
  return <Picker {...picking(props)} choices={choices} placeholder="Whole documents" />;
}

export function TimeZoneInput(props: OptionProps) {
  return <Picker {...picking(props)} choices={timeZones()} placeholder="UTC" />;
}

export function PathInput(props: OptionProps) {
  const branch = useBranch();
  const choices = pathsIn(branch.parent!, branch.about?.role, props.option.schema, branch);
  return <Picker {...picking(props)} choices={choices} labelOf={pathLabel} />;
}

export function ChoiceInput(props: OptionProps) {
  const values = formOf(props.option)?.enum ?? [];
  const onPick = (choice: string) =>
    setOption(
      props.option,
      values.find((value) => textOf(value) === choice),
    );
  return <Picker {...picking(props)} choices={values.map(textOf)} onPick={onPick} />;
}

export function FlagInput({ option, label }: OptionProps) {
  const checked = textOf(option.value ?? option.schema.default) === 'true';
  return (
    <Checkbox
      className={classes.flag}
      aria-label={label}
      checked={checked}
      onChange={() => setOption(option, !checked)}
    />
  );
}

/** How typed text becomes the option's value. None for text that it cannot be. */
function useReader({ schema, value }: Pick<Option, 'schema' | 'value'>): (typed: string) => Json | undefined {
  const field = fieldNamed(useSurroundings().stock.fields, useBranch().options.field);
  const types = typesOf(schema);
  const takesNumbers = types.includes('number') || types.includes('integer');
  if (takesNumbers && !types.includes('string')) return numberIn;
  // To a date, "2024" is a year and 2024 is two seconds into 1970.
  const wantsNumbers =
    typeof value === 'number' ||
    typeof value === 'bigint' ||
    !field ||
    ['number', 'geo'].includes(familyOf(field.type));
  return (takesNumbers || types.length === 0) && wantsNumbers ? scalarIn : String;
}

export function TextValue({ option, label, placeholder }: OptionProps & { placeholder?: string }) {
  const read = useReader(option);
  const { schema, value } = option;
  return (
    <TextBox
      label={label}
      value={textOf(value)}
      placeholder={placeholder ?? textOf(schema.default)}
      suggestions={schema.examples?.map(textOf)}
      accepts={(typed) => (typed === '' ? !option.required : read(typed) !== undefined)}
      onType={(typed) => setOption(option, typed === '' ? undefined : read(typed), true)}
    />
  );
}

/** A list of plain values, typed with commas between them. */
export function TextsInput({ option, label }: OptionProps) {
  const read = useReader({ ...partOf(option, 0), value: undefined });
  const items = [option.value ?? []].flat().map(textOf);
  if (items.some((item) => item.includes(',') || item.trim() !== item || item === ''))
    return <SourceInput option={option} label={label} />;
  const listIn = (typed: string) =>
    typed.split(',').flatMap((item) => (item.trim() ? [read(item.trim())] : []));
  return (
    <TextBox
      label={label}
      value={items.join(', ')}
      placeholder={[option.schema.default ?? []].flat().map(textOf).join(', ')}
      accepts={(typed) =>
        !listIn(typed).includes(undefined) && (listIn(typed).length > 0 || !option.required)
      }
      onType={(typed) =>
        setOption(option, listIn(typed).length > 0 ? (listIn(typed) as Json[]) : undefined, true)
      }
    />
  );
}

const FIXED_INTERVALS = ['1s', '10s', '5m', '15m', '30m', '3h', '6h', '12h', '30d'];

/** One box for `calendar_interval` and `fixed_interval`, of which a request has one. */
export function IntervalInput({ option, label, examples }: OptionProps & { examples: readonly Json[] }) {
  function onType(typed: string) {
    const key = intervalKey(typed, keyOf(option));
    const path = option.path.with(-1, key);
    editRequest(
      (text) => setSource(renameKey(text, option.path, key), path, JSON.stringify(typed)),
      'interval',
    );
  }
  const suggestions = [...examples.map(textOf), ...FIXED_INTERVALS];
  return (
    <TextBox
      label={label}
      value={textOf(option.value)}
      suggestions={suggestions}
      accepts={Boolean}
      onType={onType}
    />
  );
}

/** The text of any value, comments and all. */
export function SourceInput({ option, label }: OptionProps) {
  const { text } = useSurroundings();
  const isValue = (typed: string) =>
    Object.keys(parseRequest(`{"value": ${typedSource(typed)}}`).request ?? {}).length === 1;

  function onType(typed: string) {
    if (typed.trim() === '') setOption(option, undefined, true);
    else
      editRequest(
        (current) => setSource(current, option.path, typedSource(typed)),
        JSON.stringify(option.path),
      );
  }

  return (
    <TextBox
      code
      label={label}
      value={sourceAt(text, option.path) ?? ''}
      placeholder="JSON"
      accepts={(typed) => (typed.trim() === '' ? !option.required : isValue(typed))}
      onType={onType}
    />
  );
}

/** A script's source, and its parameters if it has any. A lone comparison gets boxes of its own too. */
export function ScriptInput({ option, label }: OptionProps) {
  const { value } = option;
  const key = isJsonObject(value) ? ['source', 'inline'].find((name) => name in value) : undefined;
  if (typeof value === 'object' && !key) return <SourceInput option={option} label={label} />;
  const source = key ? partOf(option, key, {}) : option;
  const comparison = comparisonIn(textOf(source.value));
  const compare = (operator: string, limit: string) =>
    setOption(source, comparisonScript(comparison!.variable, operator, limit), true);
  return (
    <div className={classes.stack}>
      {comparison && (
        <div className={classes.inline}>
          <code className={classes.variable}>{comparison.variable}</code>
          <Picker
            label="Comparison"
            className={classes.narrow}
            value={comparison.operator}
            choices={COMPARISONS}
            onPick={(operator) => compare(operator, comparison.limit)}
          />
          <TextBox
            label="Threshold"
            value={comparison.limit}
            accepts={(typed) => /^-?\d+(\.\d+)?$/.test(typed)}
            onType={(limit) => compare(comparison.operator, limit.replace(/^(-?)0+(?=\d)/, '$1'))}
          />
        </div>
      )}
      <TextBox
        code
        label={label}
        value={textOf(source.value)}
        placeholder="Painless"
        onType={(typed) => setOption(source, typed || (source.required ? '' : undefined), true)}
      />
      {isJsonObject(value) && value.params !== undefined && (
        <SourceInput option={partOf(option, 'params')} label={`${label} parameters`} />
      )}
    </div>
  );
}
