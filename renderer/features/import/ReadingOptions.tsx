import { Checkbox, Group, NativeSelect, NumberInput, Select } from '@mantine/core';
import type { ImportOptions } from '../../../engine/protocol/imports.ts';
import { timeZones } from '../../ui/timeZones.ts';
import { CHOICES, type ChosenOption } from './choices.ts';

interface Props {
  /** What the user chose, and what the engine worked out. */
  shown: ImportOptions;
  onChange: (change: ImportOptions) => void;
}

export function ReadingOptions(props: Props) {
  const { shown, onChange } = props;
  const isTable = shown.format !== 'json' && shown.format !== 'parquet';
  return (
    <>
      <Choice {...props} option="format" label="Format" />
      {shown.format !== 'parquet' && <Choice {...props} option="encoding" label="Encoding" />}
      {isTable && (
        <Group grow gap="xs">
          <Choice {...props} option="separator" label="Separator" />
          <NumberInput
            label="Header line"
            min={0}
            allowDecimal={false}
            allowNegative={false}
            value={shown.headerLine ?? ''}
            suffix={shown.headerLine === 0 ? ' (none)' : undefined}
            onChange={(line) => typeof line === 'number' && onChange({ headerLine: line })}
          />
        </Group>
      )}
      <Group grow gap="xs">
        {isTable && <Choice {...props} option="decimalMark" label="Numbers" />}
        <Choice {...props} option="dateOrder" label="Dates" />
      </Group>
      <Select
        label="Zone of dates that name none"
        searchable
        limit={50}
        allowDeselect={false}
        data={timeZones()}
        value={shown.timeZone ?? 'UTC'}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onChange={(timeZone) => onChange({ timeZone: timeZone ?? undefined })}
      />
      {isTable && (
        <Checkbox
          my={2}
          label="Leave out a last row of totals"
          checked={shown.dropTotals ?? false}
          onChange={({ currentTarget }) => onChange({ dropTotals: currentTarget.checked })}
        />
      )}
    </>
  );
}

function Choice({ option, label, shown, onChange }: Props & { option: ChosenOption; label: string }) {
  const value = shown[option] ?? '';
  // The file may have given a value that the list lacks, or none.
  const labels = { [value]: value || 'Automatic', ...CHOICES[option] };
  return (
    <NativeSelect
      size="xs"
      label={label}
      data={Object.entries(labels).map(([each, text]) => ({ value: each, label: text }))}
      value={value}
      onChange={({ currentTarget }) => onChange({ [option]: currentTarget.value })}
    />
  );
}
