import { Alert, Badge, Group, Stack, Table, Text, ThemeIcon } from '@mantine/core';
import { IconAlertTriangle, IconEqual, IconEqualNot } from '@tabler/icons-react';
import { plural, fullNumber } from '../../../engine/charts/format/numbers.ts';
import type { Comparison, Difference, DifferenceCause } from '../../../engine/protocol/clusters.ts';
import { stringifyJson, type Json } from '../../../engine/protocol/json.ts';

const CAUSES: Record<DifferenceCause, { label: string; color: string; why: string }> = {
  'shard-truncation': {
    label: 'Shard truncation',
    color: 'orange',
    why: 'Each shard returns only its own top terms. A larger shard_size mends these.',
  },
  sketch: {
    label: 'Sketch',
    color: 'grape',
    why: 'A cluster estimates these figures, and Aggscope computes them exactly.',
  },
  data: {
    label: 'Different data',
    color: 'blue',
    why: 'The two sides hold different documents, or map a field differently.',
  },
};

const MOST_ROWS = 500;
const precise = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 10,
  maximumFractionDigits: 0,
  roundingPriority: 'morePrecision',
});
const signed = new Intl.NumberFormat('en', {
  style: 'percent',
  signDisplay: 'always',
  maximumSignificantDigits: 2,
});

function show(value: Json | undefined): string {
  if (value === undefined) return 'absent';
  return typeof value === 'number' || typeof value === 'bigint'
    ? precise.format(value)
    : stringifyJson(value);
}

function gapOf({ local, other }: Difference): string {
  return typeof local === 'number' && typeof other === 'number' && local !== 0
    ? signed.format((other - local) / Math.abs(local))
    : '';
}

function Cause({ cause }: { cause: DifferenceCause }) {
  return (
    <Badge variant="dot" size="sm" tt="none" fw={500} color={CAUSES[cause].color}>
      {CAUSES[cause].label}
    </Badge>
  );
}

/** `other` names the side that is not this computer. */
export function Differences({ comparison, other }: { comparison: Comparison; other: string }) {
  const { compared, shards, differences, warnings } = comparison;
  const agreed = differences.length === 0;
  return (
    <Stack gap="sm">
      {warnings.map((warning) => (
        <Alert key={warning} color="orange" p="xs" icon={<IconAlertTriangle size={18} />}>
          {warning}
        </Alert>
      ))}
      {compared > 0 && (
        <Group gap="sm" wrap="nowrap" role="status">
          <ThemeIcon variant="light" size={34} color={agreed ? 'teal' : 'orange'}>
            {agreed ? <IconEqual size={19} /> : <IconEqualNot size={19} />}
          </ThemeIcon>
          <div>
            <Text size="sm" fw={600}>
              {agreed ? 'The answers agree' : plural(differences.length, 'difference')}
            </Text>
            <Text size="xs" c="dimmed">
              {plural(compared, 'figure')} compared, on {plural(shards, 'shard')}.
            </Text>
          </div>
        </Group>
      )}
      {!agreed && <DifferenceTable differences={differences} other={other} />}
      {[...new Set(differences.map(({ cause }) => cause))].map((cause) => (
        <Text key={cause} size="xs" c="dimmed" mb={-6}>
          <b>{CAUSES[cause].label}.</b> {CAUSES[cause].why}
        </Text>
      ))}
    </Stack>
  );
}

function DifferenceTable({ differences, other }: { differences: readonly Difference[]; other: string }) {
  const unlisted = differences.length - MOST_ROWS;
  return (
    <Table.ScrollContainer minWidth={480} maxHeight="45vh" type="native" tabIndex={0}>
      <Table stickyHeader tabularNums fz="xs" verticalSpacing={5} borderColor="var(--line)">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Bucket</Table.Th>
            <Table.Th ta="right">Here</Table.Th>
            <Table.Th ta="right">{other}</Table.Th>
            <Table.Th ta="right">Off by</Table.Th>
            <Table.Th w={150}>Why</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {differences.slice(0, MOST_ROWS).map((difference, at) => (
            <Table.Tr key={at}>
              <Table.Td style={{ overflowWrap: 'anywhere' }}>{difference.path.join(' › ')}</Table.Td>
              {[difference.local, difference.other].map((value, side) => (
                <Table.Td key={side} ta="right" c={value === undefined ? 'dimmed' : undefined}>
                  {show(value)}
                </Table.Td>
              ))}
              <Table.Td ta="right">{gapOf(difference)}</Table.Td>
              <Table.Td>
                <Cause cause={difference.cause} />
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
        {unlisted > 0 && <Table.Caption>and {fullNumber(unlisted)} more</Table.Caption>}
      </Table>
    </Table.ScrollContainer>
  );
}
