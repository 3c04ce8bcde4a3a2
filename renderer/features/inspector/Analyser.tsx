import { Group, Select, Stack, Text, Textarea } from '@mantine/core';
import { useState } from 'react';
import { familyOf } from '../../../engine/protocol/fields.ts';
import { useLoaded } from '../../client/useLoaded.ts';
import { Card } from './Card.tsx';
import classes from './Inspector.module.css';
import { analyze, type Inside } from './routes.ts';

const BUILT_IN = ['standard', 'simple', 'whitespace', 'keyword', 'stop', 'english', 'cjk', 'kuromoji'];

/** A choice's value is the part of the request that makes it. */
const choice = (key: 'analyzer' | 'field') => (label: string) => ({
  label,
  value: JSON.stringify({ [key]: label }),
});

export function Analyser({ dataset, inside }: { dataset: string; inside: Inside }) {
  const [text, setText] = useState('The 2 QUICK foxes jumped over 東京タワー');
  const [chosen, setChosen] = useState(choice('analyzer')('standard').value);
  const { value, error } = useLoaded(chosen + text, (signal) =>
    analyze(dataset, { ...(JSON.parse(chosen) as object), text }, signal),
  );
  const strings = inside.fields.filter(({ type }) => familyOf(type) === 'text' || type === 'keyword');
  const choices = [
    { group: 'Analysers', items: [...new Set([...inside.analyzers, ...BUILT_IN])].map(choice('analyzer')) },
    { group: 'As a field does', items: strings.map(({ name }) => choice('field')(name)) },
  ];
  const picker = (
    <Select
      aria-label="Analyse with"
      w={170}
      searchable
      limit={200}
      allowDeselect={false}
      data={choices}
      value={chosen}
      onChange={(next) => setChosen(next ?? chosen)}
    />
  );

  return (
    <Card title="Analyser" action={picker}>
      <Stack gap={10} p={12}>
        <Textarea
          aria-label="Text to analyse"
          autosize
          maxRows={4}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        {error ? (
          <Text size="xs" c="var(--mantine-color-error)" role="alert">
            {error.message}
          </Text>
        ) : (
          <Group component="ol" aria-label="Terms" gap={4} m={0} p={0} mih={23}>
            {value?.tokens.map(({ token, position, start_offset: start, end_offset: end }, at) => (
              <li
                key={at}
                className={classes.token}
                title={`Position ${position}, characters ${start} to ${end}`}
              >
                {token}
              </li>
            ))}
          </Group>
        )}
      </Stack>
    </Card>
  );
}
