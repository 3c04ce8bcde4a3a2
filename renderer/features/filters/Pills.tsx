import { Button, CloseButton, Group, Menu, Modal, Textarea, UnstyledButton } from '@mantine/core';
import { IconEye, IconEyeOff, IconPencil, IconPlusMinus, IconTrash } from '@tabler/icons-react';
import { useState } from 'react';
import { describeQuery } from '../../../engine/charts/format/queries.ts';
import { typedSource } from '../request/edits.ts';
import { parseRequest } from '../request/parse.ts';
import { editRequest } from '../tabs/store.ts';
import {
  isDisabled,
  isNegated,
  negateClause,
  removeClause,
  replaceClause,
  sourceOf,
  toggleClause,
  type Clause,
} from './clauses.ts';
import classes from './QueryBar.module.css';

export function Pills({ clauses, text, zone }: { clauses: readonly Clause[]; text: string; zone: string }) {
  const [editing, setEditing] = useState<Clause>();
  if (clauses.length === 0) return null;
  // Negating or disabling moves a clause in the text. Sorted by its words, its pill stays put.
  const pills = clauses
    .map((clause) => ({ clause, label: describeQuery(clause.query, zone) }))
    .toSorted((a, b) => a.label.localeCompare(b.label));
  return (
    <>
      <ul className={classes.pills} aria-label="Filters">
        {pills.map(({ clause, label }, at) => (
          <Pill key={at} clause={clause} label={label} onEdit={() => setEditing(clause)} />
        ))}
      </ul>
      {editing && <ClauseDialog clause={editing} text={text} onClose={() => setEditing(undefined)} />}
    </>
  );
}

function Pill({ clause, label, onEdit }: { clause: Clause; label: string; onEdit: () => void }) {
  const [negated, disabled] = [isNegated(clause), isDisabled(clause)];
  const apply = (edit: typeof removeClause) => () => editRequest((text) => edit(text, clause));
  return (
    <li className={classes.pill} data-negated={negated || undefined} data-disabled={disabled || undefined}>
      <Menu position="bottom-start" width={160}>
        <Menu.Target>
          <UnstyledButton
            className={classes.label}
            title={label}
            aria-description={disabled ? 'Disabled' : undefined}
          >
            {negated && <b>not </b>}
            {label}
          </UnstyledButton>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<IconPencil size={15} />} onClick={onEdit}>
            Edit…
          </Menu.Item>
          <Menu.Item leftSection={<IconPlusMinus size={15} />} onClick={apply(negateClause)}>
            Negate
          </Menu.Item>
          <Menu.Item
            leftSection={disabled ? <IconEye size={15} /> : <IconEyeOff size={15} />}
            onClick={apply(toggleClause)}
          >
            {disabled ? 'Enable' : 'Disable'}
          </Menu.Item>
          <Menu.Item leftSection={<IconTrash size={15} />} onClick={apply(removeClause)}>
            Remove
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <CloseButton
        size="xs"
        c="inherit"
        variant="transparent"
        aria-label={`Remove ${label}`}
        onClick={apply(removeClause)}
      />
    </li>
  );
}

function ClauseDialog({ clause, text, onClose }: { clause: Clause; text: string; onClose: () => void }) {
  const [source, setSource] = useState(sourceOf(text, clause));
  const { error, body } = parseRequest(source);

  function apply() {
    editRequest((current) =>
      body === '{}' ? removeClause(current, clause) : replaceClause(current, clause, typedSource(source)),
    );
    onClose();
  }

  return (
    <Modal opened title="Edit filter" onClose={onClose}>
      <Textarea
        data-autofocus
        autosize
        minRows={5}
        maxRows={20}
        aria-label="Query"
        spellCheck={false}
        styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
        value={source}
        error={error?.message}
        onChange={({ target }) => setSource(target.value)}
      />
      <Group justify="end" gap="xs" mt="md">
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button disabled={Boolean(error)} onClick={apply}>
          Apply
        </Button>
      </Group>
    </Modal>
  );
}
