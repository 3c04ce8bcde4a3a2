import { Alert, Button, Group, Text } from '@mantine/core';
import { IconBulb, IconHelpCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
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
  const answer = (label: string, added: ImportOptions) => (
    <Button
      key={label}
      variant="default"
      size="compact-sm"
      fz="xs"
      flex="none"
      onClick={() => onChange(mergeOptions(options, added))}
    >
      {label}
    </Button>
  );
  const open = offers.filter(
    (offer) => stringifyJson(mergeOptions(options, offer.options)) !== stringifyJson(options),
  );
  return (
    <div className={classes.prompts}>
      {questions.map(({ option, message }) => (
        <Prompt key={message} color="yellow" icon={<IconHelpCircle size={18} />} message={message}>
          {hasChoices(option) &&
            Object.entries(CHOICES[option])
              .slice(0, 5)
              .map(([value, label]) => answer(label, { [option]: value }))}
        </Prompt>
      ))}
      {open.map(({ message, options: offered }) => (
        <Prompt key={message} color="brand" icon={<IconBulb size={18} />} message={message}>
          {answer('Apply', offered)}
        </Prompt>
      ))}
    </div>
  );
}

function Prompt({
  message,
  children,
  ...looks
}: {
  color: string;
  icon: ReactNode;
  message: string;
  children: ReactNode;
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
