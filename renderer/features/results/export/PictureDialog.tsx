import {
  Alert,
  Button,
  Center,
  Group,
  Image,
  Input,
  Modal,
  NumberInput,
  SegmentedControl,
  Stack,
  Text,
} from '@mantine/core';
import { useEffect, useState } from 'react';
import { create } from 'zustand';
import { PICTURE_LIMITS } from '../../../../engine/charts/settings.ts';
import { useLoaded } from '../../../client/useLoaded.ts';
import { attempt } from '../../../ui/notices.ts';
import {
  copyPicture,
  DEFAULT_PICTURE,
  renderPicture,
  savePicture,
  type PictureOptions,
  type Subject,
} from './pictures.ts';

/** The options last while the window is open, since a report's pictures should match. */
const useAsked = create<{ subject?: Subject; options: PictureOptions }>(() => ({ options: DEFAULT_PICTURE }));

export function askForPicture(subject: Subject): void {
  // A subject that cannot be laid out says why here, before the dialog opens.
  subject.sheet(DEFAULT_PICTURE.width);
  useAsked.setState({ subject });
}

const close = () => useAsked.setState({ subject: undefined });
const change = (changes: Partial<PictureOptions>) =>
  useAsked.setState(({ options }) => ({ options: { ...options, ...changes } }));

export function PictureDialog() {
  const { subject, options } = useAsked();
  return (
    <Modal opened={subject !== undefined} onClose={close} title="Export a picture" size={760}>
      {subject && <PictureForm subject={subject} options={options} />}
    </Modal>
  );
}

function PictureForm({ subject, options }: { subject: Subject; options: PictureOptions }) {
  const { width, height } = subject.sheet(options.width, options.height);
  const scale = options.format === 'png' ? options.scale : 1;
  const save = () => attempt('Export', async () => (await savePicture(subject, options)) && close());
  return (
    <Stack gap="md">
      <Preview subject={subject} options={options} />
      <Group gap="sm" align="end">
        <Choice
          label="Format"
          value={options.format}
          choices={{ png: 'PNG', svg: 'SVG' }}
          onChange={(format) => change({ format })}
        />
        <Length
          label="Width"
          value={options.width}
          onChange={(chosen) => chosen && change({ width: chosen })}
        />
        <Length
          label="Height"
          value={options.height}
          placeholder={String(height)}
          onChange={(chosen) => change({ height: chosen })}
        />
        <Choice
          label="Scale"
          value={String(scale)}
          choices={{ 1: '1×', 2: '2×', 3: '3×', 4: '4×' }}
          disabled={options.format === 'svg'}
          onChange={(chosen) => change({ scale: Number(chosen) })}
        />
        <Choice
          label="Colours"
          value={options.scheme}
          choices={{ light: 'Light', dark: 'Dark' }}
          onChange={(scheme) => change({ scheme })}
        />
      </Group>
      <Group gap="xs">
        <Text size="xs" c="dimmed" flex={1}>
          {width * scale} × {height * scale} pixels
        </Text>
        <Button
          variant="default"
          onClick={() => attempt('Copy', () => copyPicture(subject, options).then(close))}
        >
          Copy
        </Button>
        <Button data-autofocus onClick={save}>
          Save
        </Button>
      </Group>
    </Stack>
  );
}

function Preview({ subject, options }: { subject: Subject; options: PictureOptions }) {
  const { width, height, scheme } = options;
  const { value, error } = useLoaded(`${width} ${height} ${scheme}`, async () =>
    URL.createObjectURL(
      await renderPicture(subject, { ...options, format: 'png', scale: Math.min(1400 / width, 2) }),
    ),
  );
  useEffect(() => (value ? () => URL.revokeObjectURL(value) : undefined), [value]);
  return (
    <Center h={380} p="sm" bg="var(--chrome)" bdrs="md">
      {error ? (
        <Alert color="red">{error.message}</Alert>
      ) : (
        value && <Image src={value} alt="Preview" w="auto" maw="100%" mah="100%" bd="1px solid var(--line)" />
      )}
    </Center>
  );
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  choices: Record<string, string>;
  disabled?: boolean;
  onChange: (value: Value) => void;
}

function Choice<Value extends string>({ label, choices, ...props }: ChoiceProps<Value>) {
  const data = Object.entries(choices).map(([value, name]) => ({ value: value as Value, label: name }));
  return (
    <Input.Wrapper label={label} labelElement="div" size="xs">
      <SegmentedControl aria-label={label} display="flex" data={data} {...props} />
    </Input.Wrapper>
  );
}

interface LengthProps {
  label: string;
  value?: number;
  placeholder?: string;
  onChange: (value?: number) => void;
}

/** Reports only a length within the limits, or none, so that one half typed is not drawn. */
function Length({ value, onChange, ...props }: LengthProps) {
  const { least, most } = PICTURE_LIMITS;
  const [typed, setTyped] = useState<number | string>(value ?? '');
  const type = (length: number | string) => {
    setTyped(length);
    if (length === '') onChange();
    else if (Number(length) >= least && Number(length) <= most) onChange(Number(length));
  };
  return (
    <NumberInput
      w={96}
      min={least}
      max={most}
      step={100}
      allowDecimal={false}
      value={typed}
      onChange={type}
      {...props}
    />
  );
}
