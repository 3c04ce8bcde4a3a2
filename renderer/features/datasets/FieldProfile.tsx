import { Button, Group, Skeleton, Text } from '@mantine/core';
import { IconZoomIn, IconZoomOut } from '@tabler/icons-react';
import { fullNumber } from '../../../engine/charts/format/numbers.ts';
import { timeFormat } from '../../../engine/charts/format/queries.ts';
import type { DatasetField } from '../../../engine/protocol/datasets.ts';
import { familyOf } from '../../../engine/protocol/fields.ts';
import { stringifyJson } from '../../../engine/protocol/json.ts';
import { useKinds } from '../../client/useKinds.ts';
import { useLoaded } from '../../client/useLoaded.ts';
import { FieldIcon } from '../../ui/FieldIcon.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { attempt } from '../../ui/notices.ts';
import { formatShare } from '../../ui/numbers.ts';
import { addClause } from '../filters/clauses.ts';
import { zoneOf, type Span } from '../filters/time.ts';
import { bucketChain, replaceableBy, replaceField, usesOf } from '../request/fieldUses.ts';
import { parseRequest } from '../request/parse.ts';
import { scopeOf } from '../request/scope.ts';
import { editRequest, useActiveTab } from '../tabs/store.ts';
import { addField } from './addField.ts';
import classes from './FieldProfile.module.css';
import { profileOf, valueQuery, type Bucket, type Profile } from './profile.ts';

/** What a field holds among the documents that the request matches, and ways to use it. */
export function FieldProfile({ field, onDone }: { field: DatasetField; onDone: () => void }) {
  const tab = useActiveTab()!;
  const { request = {} } = parseRequest(tab.text);
  const scope = scopeOf(request);
  const { value: profile, error } = useLoaded(stringifyJson(scope), (signal) =>
    profileOf(tab.dataset, field, scope, signal),
  );
  const replaceable = replaceableBy(bucketChain(request, useKinds()), field);
  const uses = usesOf(field, profile?.span && profile.span.to - profile.span.from);

  function act(work: () => unknown) {
    attempt(`Using ${field.name}`, work);
    onDone();
  }

  const filter = (bucket: Bucket, occurrence: 'filter' | 'must_not') =>
    act(() => editRequest((text) => addClause(text, valueQuery(field, bucket), occurrence)));

  return (
    <div className={classes.profile}>
      <Group gap={8} wrap="nowrap" tabIndex={-1} data-autofocus className={classes.title}>
        <FieldIcon type={field.type} />
        <Text size="sm" fw={600} flex={1} truncate>
          {field.name}
        </Text>
        <Text size="xs" c="dimmed">
          {field.type}
        </Text>
      </Group>
      {error && (
        <Text size="xs" role="alert">
          {error.message}
        </Text>
      )}
      {!profile && !error && <Skeleton height={150} />}
      {profile && <Figures profile={profile} rows={field.nestedUnder ? 'Rows' : 'Documents'} />}
      {profile?.top && <TopValues buckets={profile.top} rows={profile.rows} onFilter={filter} />}
      {profile?.distribution && profile.span && (
        <Distribution
          buckets={profile.distribution}
          span={profile.span}
          zone={familyOf(field.type) === 'date' ? zoneOf(request) : undefined}
        />
      )}
      {profile && uses.length > 0 && (
        <Group gap={6}>
          {uses.map((use) => (
            <Button
              key={use.label}
              variant="default"
              size="compact-xs"
              onClick={() => act(() => addField(tab, field, use))}
            >
              {use.label}
            </Button>
          ))}
          {replaceable && uses.some(({ body }) => body.terms) && (
            <Button
              variant="default"
              size="compact-xs"
              onClick={() => act(() => editRequest((text) => replaceField(text, replaceable, field)))}
            >
              Use instead of {replaceable.options.field as string}
            </Button>
          )}
        </Group>
      )}
    </div>
  );
}

function Figures({ profile, rows }: { profile: Profile; rows: string }) {
  const figures = {
    [rows]: fullNumber(profile.rows),
    Missing: formatShare(profile.missing / (profile.rows || 1)),
    ...(profile.distinct !== undefined && { Distinct: fullNumber(profile.distinct) }),
  };
  return (
    <dl className={classes.figures}>
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

interface TopValuesProps {
  buckets: readonly Bucket[];
  rows: number;
  onFilter: (bucket: Bucket, occurrence: 'filter' | 'must_not') => void;
}

function TopValues({ buckets, rows, onFilter }: TopValuesProps) {
  return (
    <ul className={classes.values} aria-label="Top values">
      {buckets.map((bucket) => {
        const label = String(bucket.key_as_string ?? bucket.key) || '""';
        return (
          <li key={label}>
            <span
              className={classes.value}
              title={label}
              style={{ '--share': `${(100 * bucket.doc_count) / buckets[0].doc_count}%` }}
            >
              {label}
            </span>
            <span className={classes.share} title={fullNumber(bucket.doc_count)}>
              {formatShare(bucket.doc_count / rows)}
            </span>
            <IconButton
              icon={IconZoomIn}
              size={22}
              label={`Keep ${label}`}
              onClick={() => onFilter(bucket, 'filter')}
            />
            <IconButton
              icon={IconZoomOut}
              size={22}
              label={`Exclude ${label}`}
              onClick={() => onFilter(bucket, 'must_not')}
            />
          </li>
        );
      })}
    </ul>
  );
}

/** With a zone, the values are dates. */
function Distribution({ buckets, span, zone }: { buckets: readonly Bucket[]; span: Span; zone?: string }) {
  const tallest = Math.max(...buckets.map(({ doc_count }) => doc_count));
  const format = zone ? timeFormat([span.from, span.to], zone) : { format: fullNumber };
  return (
    <div>
      <div className={classes.bars} role="img" aria-label="Distribution of the values">
        {buckets.map(({ key, doc_count }) => (
          <div
            key={key}
            title={`From ${format.format(Number(key))}: ${fullNumber(doc_count)}`}
            style={{ height: doc_count && `max(2px, ${(100 * doc_count) / tallest}%)` }}
          />
        ))}
      </div>
      <Group justify="space-between" mt={4} fz={11} c="dimmed">
        <span>{format.format(span.from)}</span>
        <span>{format.format(span.to)}</span>
      </Group>
    </div>
  );
}
