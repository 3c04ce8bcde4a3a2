import { UnstyledButton } from '@mantine/core';
import { IconPlus, IconTrash, IconVariable } from '@tabler/icons-react';
import { isJsonObject, type Json } from '../../../../engine/protocol/json.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { FIELD_DRAG_TYPE } from '../../datasets/addField.ts';
import { valueAt } from '../../request/parse.ts';
import type { Schema } from '../../request/schema.ts';
import { change, setOption } from '../actions.ts';
import { Form } from '../form/BranchForm.tsx';
import { NameInput } from '../form/inputs.tsx';
import { Group, Row } from '../form/OptionInput.tsx';
import { addComputedField, renameComputedField } from '../model/computed.ts';
import { partOf, type Option } from '../model/controls.ts';
import { startsWith, type Branch } from '../model/outline.ts';
import { textOf } from '../model/wording.ts';
import { useSurroundings } from '../store.ts';
import { Card } from './Card.tsx';
import classes from './Tree.module.css';

const PATH = ['runtime_mappings'];

const DEFINITION: Schema = {
  type: 'object',
  required: ['type'],
  properties: {
    type: { type: 'string', enum: ['double', 'long', 'keyword', 'date', 'boolean', 'ip', 'geo_point'] },
    script: { 'x-holds': 'script', description: 'Calls `emit` with each value of a document.' },
  },
};

/** The request's `runtime_mappings`. */
export function ComputedFields({ root }: { root: Branch }) {
  const { stock } = useSurroundings();
  const value = root.options.runtime_mappings;
  const all: Option = { path: PATH, clears: PATH, schema: {}, value, required: false };
  const names = isJsonObject(value) ? Object.keys(value) : [];
  return (
    <div className={classes.computed}>
      {names.map((name, at) => (
        <ComputedField key={at} root={root} name={name} definition={partOf(all, name, DEFINITION)} />
      ))}
      <UnstyledButton
        className={classes.adder}
        aria-label="Add a computed field"
        onClick={() => change((text) => addComputedField(text, root, stock), 'open')}
      >
        <IconPlus size={12} stroke={2.25} aria-hidden />
        Computed field
      </UnstyledButton>
    </div>
  );
}

function ComputedField({ root, name, definition }: { root: Branch; name: string; definition: Option }) {
  const { stock, error } = useSurroundings();
  const { path, value } = definition;
  const part = (...keys: string[]): Json | undefined => valueAt(value, keys);
  const isTaken = (wanted: string) => wanted !== name && stock.fields.some((field) => field.name === wanted);
  return (
    <Card
      path={path}
      icon={
        <span className={classes.icon} aria-hidden>
          <IconVariable size={15} stroke={1.75} />
        </span>
      }
      title="Computed field"
      subject={textOf(part('type'))}
      details={[textOf(part('script', 'source') ?? part('script'))]}
      tools={
        <IconButton
          icon={IconTrash}
          className={classes.tool}
          label={`Remove ${name}`}
          onClick={() => setOption(definition, undefined)}
        />
      }
      error={error?.path && startsWith(error.path, path) ? error : undefined}
      button={{
        draggable: true,
        onDragStart: ({ dataTransfer }) => dataTransfer.setData(FIELD_DRAG_TYPE, name),
      }}
    >
      <Form branch={root}>
        <Row label="Name">
          <NameInput
            label="Name"
            name={name}
            faultIn={(wanted) =>
              wanted === '' || isTaken(wanted) ? 'Give it a name that no field has.' : undefined
            }
            onRename={(wanted) =>
              change((text) => renameComputedField(text, root, name, wanted), 'stay', path)
            }
          />
        </Row>
        <Group option={definition} />
      </Form>
    </Card>
  );
}
