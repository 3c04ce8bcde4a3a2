import { Button, Divider, Group, Popover, Select, Stack, Text, TextInput } from '@mantine/core';
import { IconCalendar } from '@tabler/icons-react';
import { useState, type SubmitEvent } from 'react';
import { inZone } from '../../../engine/charts/format/dates.ts';
import { describeBounds, instantOf } from '../../../engine/charts/format/queries.ts';
import type { JsonObject } from '../../../engine/protocol/json.ts';
import { useLoaded } from '../../client/useLoaded.ts';
import { timeZones } from '../../ui/timeZones.ts';
import { spanOf } from '../datasets/profile.ts';
import { useDatasets } from '../datasets/store.ts';
import { millisOf } from '../request/intervals.ts';
import { editRequest } from '../tabs/store.ts';
import { setZone, timeBounds, type Span } from './time.ts';
import { mendIntervals, setRange } from './zoom.ts';

/** A file ends in the past, so these count back from its last document and not from now. */
const LAST = {
  '15 minutes': '15m',
  hour: '1h',
  '24 hours': '1d',
  '7 days': '7d',
  '30 days': '30d',
  year: '1y',
};

interface Props {
  dataset: string;
  field: string;
  /** The bounds of the request's range on the field, if it has one. */
  bounds?: JsonObject;
  zone: string;
}

export function TimePicker({ dataset, field, bounds, zone }: Props) {
  const [opened, setOpened] = useState(false);
  const version = useDatasets((state) => state.version);
  const { value: extent } = useLoaded(`${version}/${dataset}/${field}`, (signal) =>
    spanOf(dataset, { name: field }, signal),
  );
  // The picker works in whole seconds, and its end is not included.
  const whole = extent && {
    from: Math.floor(extent.from / 1000) * 1000,
    to: Math.floor(extent.to / 1000 + 1) * 1000,
  };
  const days = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeZone: inZone(0, zone).timeZoneId });

  function choose(span: Span | undefined, chosenZone: string) {
    const { from, to } = span ?? whole ?? { from: NaN, to: NaN };
    editRequest((text) => {
      const ranged = setRange(text, field, span && timeBounds(span, chosenZone));
      return mendIntervals(chosenZone === zone ? ranged : setZone(ranged, chosenZone), field, to - from);
    });
    setOpened(false);
  }

  return (
    <Popover opened={opened} onChange={setOpened} position="bottom-end" trapFocus returnFocus>
      <Popover.Target>
        <Button
          variant={bounds ? 'light' : 'default'}
          aria-description="Time range"
          leftSection={<IconCalendar size={15} />}
          rightSection={
            <Text span size="xs" c={bounds ? undefined : 'dimmed'}>
              {zone}
            </Text>
          }
          onClick={() => setOpened(!opened)}
        >
          {bounds
            ? describeBounds(bounds, zone)
            : extent
              ? days.formatRange(extent.from, extent.to)
              : 'All time'}
        </Button>
      </Popover.Target>
      <Popover.Dropdown p="xs">
        <SpanForm field={field} bounds={bounds} zone={zone} whole={whole} onChoose={choose} />
      </Popover.Dropdown>
    </Popover>
  );
}

interface FormProps extends Omit<Props, 'dataset'> {
  whole?: Span;
  onChoose: (span: Span | undefined, zone: string) => void;
}

function SpanForm({ field, bounds = {}, zone: firstZone, whole, onChoose }: FormProps) {
  const [zone, setChosenZone] = useState(firstZone);
  const [typed, setTyped] = useState<{ from?: string; to?: string }>({});
  const current = {
    from: instantOf(bounds.gte ?? bounds.gt, bounds) ?? whole?.from,
    to: instantOf(bounds.lt ?? bounds.lte, bounds) ?? whole?.to,
  };
  const instant = (end: keyof Span) =>
    end in typed ? instantOf(typed[end], { time_zone: zone }) : current[end];
  const [from, to] = [instant('from'), instant('to')];
  const span = from !== undefined && to !== undefined && from < to ? { from, to } : undefined;

  const input = (end: keyof Span) => ({
    type: 'datetime-local',
    step: 1,
    value:
      typed[end] ??
      (current[end] === undefined
        ? ''
        : inZone(current[end], zone).toPlainDateTime().toString({ smallestUnit: 'second' })),
    onChange: ({ target }: { target: HTMLInputElement }) => setTyped({ ...typed, [end]: target.value }),
  });

  function submit(event: SubmitEvent) {
    event.preventDefault();
    onChoose(from === whole?.from && to === whole?.to ? undefined : span, zone);
  }

  const preset = (label: string, chosen?: Span) => (
    <Button key={label} variant="subtle" color="gray" justify="start" onClick={() => onChoose(chosen, zone)}>
      {label}
    </Button>
  );

  return (
    <Group align="stretch" gap="xs" wrap="nowrap">
      <Stack gap={0}>
        {preset('All time')}
        {whole &&
          Object.entries(LAST).map(([name, length]) =>
            preset(`Final ${name}`, { from: whole.to - millisOf(length), to: whole.to }),
          )}
      </Stack>
      <Divider orientation="vertical" />
      <Stack component="form" gap="xs" w={230} onSubmit={submit}>
        <TextInput label={`${field} from`} {...input('from')} />
        <TextInput
          label="Until"
          {...input('to')}
          error={!span && 'Give a start, and an end that is after it.'}
        />
        <Select
          label="Time zone"
          searchable
          allowDeselect={false}
          comboboxProps={{ withinPortal: false }}
          data={[...new Set([firstZone, ...timeZones()])]}
          value={zone}
          onChange={(chosen) => setChosenZone(chosen ?? zone)}
        />
        <Button type="submit" mt="auto" disabled={!span}>
          Apply
        </Button>
      </Stack>
    </Group>
  );
}
