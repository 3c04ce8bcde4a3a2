/** The controls that show one short row for each entry. */
import { isJsonObject } from '../../../../engine/protocol/json.ts';
import { editRequest } from '../../tabs/store.ts';
import { setOption } from '../actions.ts';
import { partOf, type Option } from '../model/controls.ts';
import { freeKey, renameVariable, withRange } from '../model/lists.ts';
import { pathsIn } from '../model/paths.ts';
import { useBranch, type OptionProps } from './context.ts';
import classes from './Form.module.css';
import { AddItem, Item, NameInput } from './inputs.tsx';
import { PathInput, TextValue } from './values.tsx';

export const itemsOf = (list: Option) =>
  (Array.isArray(list.value) ? list.value : []).map((_, at) => partOf(list, at));

/** Checks a new name for one of an object's keys. */
export const keyFault =
  ({ value }: Pick<Option, 'value'>) =>
  (name: string) =>
    name === '' || (isJsonObject(value) && Object.hasOwn(value, name))
      ? 'Give it a name of its own.'
      : undefined;

export function RangesInput({ option }: OptionProps) {
  return (
    <div className={classes.stack}>
      {itemsOf(option).map((range, at) => {
        const box = (key: string, label: string, placeholder: string) => (
          <TextValue option={partOf(range, key)} label={label} placeholder={placeholder} />
        );
        return (
          <Item key={at} label={`range ${at + 1}`} onRemove={() => setOption(range, undefined)}>
            <div className={classes.range}>
              {partOf(range, 'mask').value === undefined ? (
                <>
                  {box('from', 'From', '−∞')}
                  {box('to', 'Up to', '∞')}
                </>
              ) : (
                box('mask', 'Mask', '')
              )}
              {box('key', 'Label', 'Label')}
            </div>
          </Item>
        );
      })}
      <AddItem label="Add a range" onAdd={() => editRequest((text) => withRange(text, option))} />
    </div>
  );
}

/** A `buckets_path` that gives a script several numbers, each under a name. */
export function VariablesInput({ option }: OptionProps) {
  const branch = useBranch();
  const faultIn = (name: string) =>
    keyFault(option)(name) ?? (/^[a-z_]\w*$/i.test(name) ? undefined : 'Use letters, digits and _.');
  const [first] = pathsIn(branch.parent!, branch.about?.role, {}, branch);
  return (
    <div className={classes.stack}>
      {Object.keys(option.value ?? {}).map((name, at) => {
        const variable = partOf(option, name, {});
        return (
          <Item key={at} label={`variable ${name}`} onRemove={() => setOption(variable, undefined)}>
            <div className={classes.assignment}>
              <NameInput
                label="Variable"
                name={name}
                faultIn={faultIn}
                onRename={(to) => editRequest((text) => renameVariable(text, branch, name, to))}
              />
              <span aria-hidden>=</span>
              <PathInput option={variable} label={`Path of ${name}`} />
            </div>
          </Item>
        );
      })}
      <AddItem
        label="Add a variable"
        onAdd={() => setOption(partOf(option, freeKey('value', option.value)), first)}
      />
    </div>
  );
}
