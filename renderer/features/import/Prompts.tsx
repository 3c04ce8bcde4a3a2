import { Alert, Button, Group, NativeSelect, Text } from '@mantine/core';
import { IconAlertTriangle, IconBulb, IconHelpCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { fullNumber } from '../../../engine/charts/format/numbers.ts';
import type { ImportOptions, Preview } from '../../../engine/protocol/imports.ts';
import { stringifyJson } from '../../../engine/protocol/json.ts';
import { CHOICES, hasChoices } from './choices.ts';
import { mergeOptions } from './draft.ts';
import classes from './PreviewDialog.module.css';

interface Props {
  preview: Preview;
  options: ImportOptions;
  onChange: (options: ImportOptions) => void;
}

/** What the file leaves open, which must be answered, and what it suggests, which need not be. */
export function Prompts({ preview: { questions, offers }, options, onChange }: Props) {
  const add = (added: ImportOptions) => onChange(mergeOptions(options, added));
  const open = offers.filter(
    (offer) => stringifyJson(mergeOptions(options, offer.options)) !== stringifyJson(options),
  );
  return (
    <div className={classes.prompts}>
      {questions.map(({ option, message }) => (
        <Prompt key={message} color="yellow" icon={<IconHelpCircle size={18} />} message={message}>
          {hasChoices(option) && (
            <Answers choices={CHOICES[option]} onAnswer={(value) => add({ [option]: value })} />
          )}
        </Prompt>
      ))}
      {open.map(({ message, options: offered }) => (
        <Prompt key={message} color="brand" icon={<IconBulb size={18} />} message={message}>
          <Answers choices={{ apply: 'Apply' }} onAnswer={() => add(offered)} />
        </Prompt>
      ))}
    </div>
  );
}

export function SkippedLine({ line, reason }: NonNullable<Preview['firstSkipped']>) {
  const message = `Line ${fullNumber(line)} will be skipped: ${reason}. The report lists the skipped lines.`;
  return <Prompt color="yellow" icon={<IconAlertTriangle size={18} />} message={message} />;
}

function Prompt({
  message,
  children,
  ...looks
}: {
  color: string;
  icon: ReactNode;
  message: string;
  children?: ReactNode;
}) {
  return (
    <Alert {...looks} className={classes.prompt} styles={{ wrapper: { alignItems: 'center' } }}>
      <Group gap="xs" wrap="nowrap">
        <Text size="sm" flex={1}>
          {message}
        </Text>
        {children}
      </Group>
    </Alert>
  );
}

const MOST_BUTTONS = 5;

function Answers({
  choices,
  onAnswer,
}: {
  choices: Record<string, string>;
  onAnswer: (value: string) => void;
}) {
  const data = Object.entries(choices).map(([value, label]) => ({ value, label }));
  if (data.length > MOST_BUTTONS) {
    return (
      <NativeSelect
        aria-label="Answer"
        size="xs"
        value=""
        data={[{ value: '', label: 'Choose…' }, ...data]}
        onChange={({ currentTarget }) => onAnswer(currentTarget.value)}
      />
    );
  }
  return data.map(({ value, label }) => (
    <Button
      key={value}
      variant="default"
      size="compact-sm"
      fz="xs"
      flex="none"
      onClick={() => onAnswer(value)}
    >
      {label}
    </Button>
  ));
}
