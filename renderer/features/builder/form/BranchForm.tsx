import type { ReactNode } from 'react';
import { isJsonObject } from '../../../../engine/protocol/json.ts';
import { requestOf, valueAt } from '../../request/parse.ts';
import { become, change } from '../actions.ts';
import { optionsAs } from '../model/add.ts';
import { faultInName, rename } from '../model/arrange.ts';
import { controlOf, optionsOf } from '../model/controls.ts';
import type { Branch } from '../model/outline.ts';
import { labelOf } from '../model/wording.ts';
import { useSurroundings } from '../store.ts';
import { BranchContext } from './context.ts';
import classes from './Form.module.css';
import { NameInput, Picker } from './inputs.tsx';
import { Group, OptionInput, Row } from './OptionInput.tsx';
import { SourceInput } from './values.tsx';

export function Form({ branch, children }: { branch: Branch; children: ReactNode }) {
  return (
    <BranchContext value={branch}>
      <div className={classes.form}>{children}</div>
    </BranchContext>
  );
}

export function BranchForm({ branch }: { branch: Branch }) {
  const { stock, text } = useSurroundings();
  const { kind, about, path } = branch;
  const others = new Map(
    Object.keys(stock.kinds.aggregations).map((other) => [other, optionsAs(branch, other, stock)]),
  );
  const options = optionsOf(branch);
  const isReadable = about && isJsonObject(valueAt(requestOf(text), options.path));
  const name = (
    <Row label="Name" help="Its key in the answer. Paths that name it follow a change.">
      <NameInput
        label="Name"
        name={branch.name}
        faultIn={(wanted) => faultInName(branch, wanted)}
        onRename={(wanted) => change((current) => rename(current, branch, wanted), 'stay', path)}
      />
    </Row>
  );
  return (
    <Form branch={branch}>
      {kind && (
        <Row label="Kind" help={about?.summary}>
          <Picker
            label="Kind"
            value={kind}
            choices={[...others.keys()].filter((other) => others.get(other))}
            labelOf={labelOf}
            onPick={(other) => become(branch, other, others.get(other)!)}
          />
        </Row>
      )}
      {isReadable && controlOf(options) === 'group' ? (
        <Group key={kind} option={options}>
          {name}
        </Group>
      ) : (
        <>
          {isReadable ? (
            <OptionInput option={options} label={labelOf(kind)} />
          ) : (
            <SourceInput option={kind ? options : { ...options, path }} label="Options" />
          )}
          {name}
        </>
      )}
    </Form>
  );
}
