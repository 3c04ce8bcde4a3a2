import {
  Button,
  Checkbox,
  NativeSelect,
  ScrollArea,
  SegmentedControl,
  Stack,
  Switch,
  TextInput,
} from '@mantine/core';
import { isOther } from '../../../../engine/charts/answer/model.ts';
import type { Chart } from '../../../../engine/charts/chart.ts';
import { NUMBER_FORMATS, type NumberFormat } from '../../../../engine/charts/format/numbers.ts';
import { STACKINGS, type ChartType, type PanelSettings } from '../../../../engine/charts/settings.ts';

interface Props {
  chart: Chart;
  onChange: (changes: PanelSettings) => void;
  onReset: () => void;
}

const WITH_AXES = new Set<ChartType>([
  'bar',
  'row',
  'line',
  'area',
  'curve',
  'bands',
  'box',
  'attainment',
  'significance',
  'heatmap',
]);
const FORMATS = Object.entries(NUMBER_FORMATS).map(([value, label]) => ({ value, label }));

export function SettingsForm({ chart, onChange, onReset }: Props) {
  const { settings, type, stackings, panel, frame } = chart;
  const named = (label: string, key: 'title' | 'keyTitle' | 'valueTitle', placeholder = 'Automatic') => (
    <TextInput
      label={label}
      placeholder={placeholder}
      value={settings[key] ?? ''}
      onChange={({ currentTarget }) => onChange({ [key]: currentTarget.value || undefined })}
    />
  );
  return (
    <Stack gap="sm">
      {named('Title', 'title', chart.title)}
      {WITH_AXES.has(type) && named('Axis of buckets', 'keyTitle')}
      {WITH_AXES.has(type) && named('Axis of values', 'valueTitle')}
      <NativeSelect
        size="xs"
        label="Number format"
        data={FORMATS}
        value={settings.numberFormat ?? 'auto'}
        onChange={({ currentTarget }) => onChange({ numberFormat: currentTarget.value as NumberFormat })}
      />
      {stackings.length > 0 && (
        <SegmentedControl
          aria-label="Stacking"
          data={Object.entries(STACKINGS).map(([value, label]) => ({
            value: value as keyof typeof STACKINGS,
            label,
          }))}
          value={chart.stacking}
          onChange={(stacking) => onChange({ stacking })}
        />
      )}
      {(WITH_AXES.has(type) || type === 'map') && (
        <Switch
          label="Log scale"
          checked={settings.log ?? false}
          onChange={({ currentTarget }) => onChange({ log: currentTarget.checked })}
        />
      )}
      {chart.counted && frame.rows.some(isOther) && (
        <Switch
          label="Show the other terms"
          checked={chart.other}
          onChange={({ currentTarget }) => onChange({ other: currentTarget.checked })}
        />
      )}
      {frame.holds === 'buckets' && !panel.subject && panel.measures.length > 1 && (
        <Checkbox.Group
          size="xs"
          label="Values"
          value={chart.measures.map(({ id }) => id)}
          onChange={(measures) => onChange({ measures })}
        >
          <ScrollArea.Autosize mah={150} mt={4}>
            {panel.measures.map(({ id, title }) => (
              <Checkbox key={id} value={id} label={title} py={3} />
            ))}
          </ScrollArea.Autosize>
        </Checkbox.Group>
      )}
      <Button variant="default" onClick={onReset}>
        Reset
      </Button>
    </Stack>
  );
}
