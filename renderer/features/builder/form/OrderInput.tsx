import { IconSortAscending, IconSortDescending } from '@tabler/icons-react';
import type { Json } from '../../../../engine/protocol/json.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { editRequest } from '../../tabs/store.ts';
import { setOption } from '../actions.ts';
import { criteriaIn, withCriterion, withoutCriterion, type Criterion } from '../model/criteria.ts';
import { fieldsIn } from '../model/fields.ts';
import { withItem } from '../model/lists.ts';
import { ordersOf } from '../model/paths.ts';
import { pathLabel } from '../model/wording.ts';
import { useSurroundings } from '../store.ts';
import { useBranch, type OptionProps } from './context.ts';
import classes from './Form.module.css';
import { AddItem, Item, Picker } from './inputs.tsx';

/** The `order` of buckets, or the `sort` of documents. */
export function OrderInput({ option, label }: OptionProps) {
  const branch = useBranch();
  const { fields } = useSurroundings().stock;
  const sortable = () =>
    fieldsIn(branch.parent!, fields, ['date', 'number', 'keyword', 'text', 'boolean', 'ip']);
  const all =
    option.schema['x-holds'] === 'sort'
      ? [...sortable().map((field) => field.aggregatesAs!), '_score']
      : ordersOf(branch);
  const criteria = criteriaIn(option.value, option.path);
  const unused = all.filter((by) => !criteria.some((criterion) => criterion.by === by));
  const entryFor = (by: string): Json => ({ [by]: by === '_key' ? 'asc' : 'desc' });
  const revise = (criterion: Criterion, changes: Partial<Criterion>) =>
    editRequest((text) => withCriterion(text, criterion, { ...criterion, ...changes }));

  if (criteria.length === 0) {
    return (
      <Picker
        label={label}
        value={undefined}
        placeholder="Default"
        choices={all}
        labelOf={pathLabel}
        onPick={(by) => setOption(option, entryFor(by))}
      />
    );
  }
  const isNeeded = option.required && criteria.length === 1;
  return (
    <div className={classes.stack}>
      {criteria.map((criterion, at) => (
        <Item
          key={at}
          label={`${label} ${at + 1}`}
          onRemove={
            isNeeded ? undefined : () => editRequest((text) => withoutCriterion(text, option, criterion))
          }
        >
          <div className={classes.inline}>
            <Picker
              label={label}
              value={criterion.by}
              choices={unused}
              labelOf={pathLabel}
              onPick={(by) => revise(criterion, { by })}
            />
            <IconButton
              icon={criterion.descending ? IconSortDescending : IconSortAscending}
              label={criterion.descending ? 'Highest first' : 'Lowest first'}
              onClick={() => revise(criterion, { descending: !criterion.descending })}
            />
          </div>
        </Item>
      ))}
      {unused.length > 0 && (
        <AddItem
          label="Then by"
          onAdd={() => editRequest((text) => withItem(text, option, entryFor(unused[0])))}
        />
      )}
    </div>
  );
}
