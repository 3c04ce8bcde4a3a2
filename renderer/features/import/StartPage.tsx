import { Loader, Text, ThemeIcon, Title, UnstyledButton, VisuallyHidden } from '@mantine/core';
import {
  IconCar,
  IconFileImport,
  IconServer2,
  IconShoppingBag,
  IconTable,
  type Icon,
} from '@tabler/icons-react';
import { useState } from 'react';
import type { Sample } from '../../../engine/protocol/datasets.ts';
import { useLoaded } from '../../client/useLoaded.ts';
import { attempt } from '../../ui/notices.ts';
import { openSample, previewFiles } from './actions.ts';

import { listSamples } from './routes.ts';
import classes from './StartPage.module.css';

const LOOKS: Partial<Record<string, [Icon, color: string]>> = {
  'web-logs': [IconServer2, 'brand'],
  'car-sales': [IconCar, 'teal'],
  orders: [IconShoppingBag, 'orange'],
};

/** Takes the files of an input, and empties it, so that the same file can be chosen again. */
function takeFiles(input: HTMLInputElement): void {
  const files = [...(input.files ?? [])];
  input.value = '';
  attempt('Opening the file', () => previewFiles(files));
}

/** What the window shows while no request is open. */
export function StartPage() {
  const { value: samples = [] } = useLoaded('samples', listSamples);
  return (
    <div className={classes.page}>
      <div className={classes.column}>
        <Title order={1} fz={26} lts={-0.4}>
          Start with a file
        </Title>
        <Text c="dimmed" mt={4}>
          Run Elasticsearch’s aggregations on it and chart the exact answers. It stays on this computer.
        </Text>
        <label className={classes.dropZone}>
          <ThemeIcon variant="light" size={52} radius="xl" mb={10}>
            <IconFileImport size={26} stroke={1.5} />
          </ThemeIcon>
          <Text span size="lg" fw={500}>
            Drop a file here, or <span className={classes.choose}>choose one</span>
          </Text>
          <Text span size="sm" c="dimmed">
            CSV, NDJSON, JSON or Parquet, plain or compressed. Several files become one dataset.
          </Text>
          <VisuallyHidden>
            <input type="file" multiple onChange={({ currentTarget }) => takeFiles(currentTarget)} />
          </VisuallyHidden>
        </label>
        <Title order={2} fz="sm" mb="xs">
          Or try a sample
        </Title>
        <div className={classes.samples}>
          {samples.map((sample) => (
            <SampleCard key={sample.name} {...sample} />
          ))}
        </div>
      </div>
    </div>
  );
}

function SampleCard({ name, title, description }: Sample) {
  const [Glyph, color] = LOOKS[name] ?? [IconTable, 'gray'];
  const [busy, setBusy] = useState(false);
  const open = () => {
    if (busy) return;
    setBusy(true);
    attempt(`Opening ${title}`, () => openSample(name).finally(() => setBusy(false)));
  };
  return (
    <UnstyledButton className={classes.sample} onClick={open} aria-busy={busy}>
      <ThemeIcon variant="light" color={color} size={32} mb={8}>
        {busy ? <Loader size={16} color={color} /> : <Glyph size={18} stroke={1.75} />}
      </ThemeIcon>
      <Text span fw={600}>
        {title}
      </Text>
      <Text span size="sm" c="dimmed">
        {description}
      </Text>
    </UnstyledButton>
  );
}
