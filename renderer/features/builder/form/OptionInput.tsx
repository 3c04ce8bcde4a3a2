/** Draws any option. The controls that hold other options are here, because they and it call each other. */
import { Tooltip, UnstyledButton } from '@mantine/core';
import { IconChevronDown, IconChevronRight } from '@tabler/icons-react';
import { useState, type ComponentType, type ReactNode } from 'react';
import { isJsonObject, type Json } from '../../../../engine/protocol/json.ts';
import { attempt } from '../../../ui/notices.ts';
import { renameKey } from '../../request/edits.ts';
import { headOf, valueAt } from '../../request/parse.ts';
import { editRequest } from '../../tabs/store.ts';
import { setInnerField, setOption } from '../actions.ts';
import {
  controlOf,
  dateIntervalOf,
  formOf,
  keyOf,
  partOf,
  partsOf,
  sourceKindsOf,
  sourceOptions,
  type Control,
  type Option,
} from '../model/controls.ts';
import { freeKey, withItem } from '../model/lists.ts';
import { Seeder } from '../model/seeds.ts';
import { fieldsMentioned, labelOf } from '../model/wording.ts';
import { useSurroundings } from '../store.ts';
import { useBranch, type OptionProps } from './context.ts';
import classes from './Form.module.css';
import { AddItem, Item, NameInput, Picker } from './inputs.tsx';
import { OrderInput } from './OrderInput.tsx';
import { QueryInput } from './QueryInput.tsx';
import { itemsOf, keyFault, RangesInput, VariablesInput } from './tables.tsx';
import { TermFilterInput } from './TermFilterInput.tsx';
import {
  ChoiceInput,
  FieldInput,
  FlagInput,
  IntervalInput,
  NestedPathInput,
  PathInput,
  ScriptInput,
  SourceInput,
  TextsInput,
  TextValue,
  TimeZoneInput,
} from './values.tsx';

const INPUTS: Record<Control, ComponentType<OptionProps>> = {
  field: FieldInput,
  'nested-path': NestedPathInput,
  'time-zone': TimeZoneInput,
  'buckets-path': PathInput,
  variables: VariablesInput,
  order: OrderInput,
  sort: OrderInput,
  query: QueryInput,
  script: ScriptInput,
  choice: ChoiceInput,
  flag: FlagInput,
  text: TextValue,
  texts: TextsInput,
  'term-filter': TermFilterInput,
  ranges: RangesInput,
  sources: SourcesInput,
  list: ListInput,
  named: NamedInput,
  group: Group,
  source: SourceInput,
};

/** These need the form's whole width, so their label goes above them. */
const WIDE = new Set<Control>([
  'variables',
  'query',
  'script',
  'term-filter',
  'ranges',
  'sources',
  'list',
  'named',
  'group',
  'source',
]);

export function OptionInput(props: OptionProps) {
  const Input = INPUTS[controlOf(props.option)];
  return <Input {...props} />;
}

export function Row({
  label,
  help,
  wide,
  children,
}: {
  label: string;
  help?: string;
  wide?: boolean;
  children: ReactNode;
}) {
  return (
    <div className={classes.row} data-wide={wide || undefined}>
      <Tooltip label={help?.replaceAll('`', '')} disabled={!help} multiline maw={260} position="top-start">
        <span className={classes.label}>{label}</span>
      </Tooltip>
      {children}
    </div>
  );
}

function OptionRow({ option, onVisit }: { option: Option; onVisit?: (key: string) => void }) {
  const label = labelOf(keyOf(option));
  // A control stays while its text is typed, even if that text comes to have a form of its own.
  const [isTyping, setTyping] = useState(false);
  const control = isTyping ? 'source' : controlOf(option);
  const Input = INPUTS[control];
  return (
    <Row label={label} help={option.schema.description} wide={WIDE.has(control)}>
      <div
        data-indented={control === 'group' || undefined}
        onFocus={() => {
          setTyping(control === 'source');
          onVisit?.(keyOf(option));
        }}
        onBlur={() => setTyping(false)}
      >
        <Input option={option} label={label} />
      </div>
    </Row>
  );
}

/** An object's options: the common ones and those that are set, and the rest behind a fold. */
export function Group({ option, children }: { option: Option; children?: ReactNode }) {
  // A rare option that is emptied, on the way to another value, must not fold away.
  const [visited, setVisited] = useState<string>();
  const { shown, folded } = partsOf(option, visited);
  // While the fold is open, an option that gets a value stays where it is.
  const [unfolded, setUnfolded] = useState<readonly string[]>();
  const all = [...shown, ...folded];
  const part = (key: string) => all.find((candidate) => keyOf(candidate) === key);
  const { interval, spare, examples } = dateIntervalOf(shown);
  const above = shown.filter(
    (candidate) => !spare.includes(candidate) && !unfolded?.includes(keyOf(candidate)),
  );
  const Chevron = unfolded ? IconChevronDown : IconChevronRight;
  return (
    <div className={classes.stack}>
      {above.map((candidate) =>
        candidate === interval ? (
          <Row
            key="an interval"
            label="Interval"
            help="A calendar unit, such as month, or a fixed length, such as 15m."
          >
            <IntervalInput option={candidate} label="Interval" examples={examples} />
          </Row>
        ) : (
          <OptionRow key={keyOf(candidate)} option={candidate} onVisit={setVisited} />
        ),
      )}
      {children}
      {(unfolded ?? folded).length > 0 && (
        <UnstyledButton
          className={classes.link}
          aria-expanded={Boolean(unfolded)}
          onClick={() => setUnfolded(unfolded ? undefined : folded.map(keyOf))}
        >
          <Chevron size={12} stroke={2.25} aria-hidden />
          More options
        </UnstyledButton>
      )}
      {unfolded?.map((key) => part(key) && <OptionRow key={key} option={part(key)!} />)}
    </div>
  );
}

/** Adds what a seeder makes, which prefers fields that the aggregation does not read yet. */
function useSeeded() {
  const branch = useBranch();
  const { stock } = useSurroundings();
  return (work: (seeder: Seeder) => void) =>
    attempt('Adding', () =>
      work(new Seeder(branch.parent!, branch.kind, stock).avoid(fieldsMentioned(branch.options))),
    );
}

function ListInput({ option, label }: OptionProps) {
  const seeded = useSeeded();
  const items = itemsOf(option);
  const blank = { ...partOf(option, items.length), value: undefined };
  return (
    <div className={classes.stack}>
      {items.map((item, at) => (
        <Item
          key={at}
          label={`${label} ${at + 1}`}
          boxed={WIDE.has(controlOf(item))}
          onRemove={() => setOption(item, undefined)}
        >
          <OptionInput option={item} label={`${label} ${at + 1}`} />
        </Item>
      ))}
      <AddItem
        label={`Add to ${label.toLowerCase()}`}
        onAdd={() =>
          seeded((seeder) => editRequest((text) => withItem(text, option, seeder.seed(blank) ?? null)))
        }
      />
    </div>
  );
}

function NamedInput({ option, label }: OptionProps) {
  const seeded = useSeeded();
  const noun = label.toLowerCase().replace(/s$/, '');
  const next = partOf(option, freeKey(noun.replaceAll(' ', '_'), option.value));
  return (
    <div className={classes.stack}>
      {Object.keys(option.value ?? {}).map((name, at) => {
        const entry = partOf(option, name);
        return (
          <Item key={at} label={name} boxed onRemove={() => setOption(entry, undefined)}>
            <NameInput
              label={`Name of ${noun}`}
              name={name}
              faultIn={keyFault(option)}
              onRename={(to) => editRequest((text) => renameKey(text, entry.path, to))}
            />
            <OptionInput option={entry} label={name} />
          </Item>
        );
      })}
      <AddItem label={`Add a ${noun}`} onAdd={() => seeded((seeder) => setOption(next, seeder.seed(next)))} />
    </div>
  );
}

/** The sources of `composite`: each is a name, a kind and that kind's options. */
function SourcesInput({ option }: OptionProps) {
  const seeded = useSeeded();
  const branch = useBranch();
  const { kinds } = useSurroundings().stock;
  const schemas = sourceKindsOf(formOf(option)!)!;
  const names = Object.fromEntries(itemsOf(option).map(({ value }) => headOf(value)));
  const uniquely = (source: Json) => {
    const [name, body] = headOf(source);
    return { [Object.hasOwn(names, name) ? freeKey(name, names) : name]: body };
  };
  return (
    <div className={classes.stack}>
      {itemsOf(option).map((item, at) => {
        const [name] = headOf(item.value);
        const body = partOf(item, name);
        const [kind] = headOf(body.value);
        const isKnown = Object.hasOwn(schemas, kind) && isJsonObject(valueAt(body.value, [kind]));
        return (
          <Item key={at} label={name} boxed onRemove={() => setOption(item, undefined)}>
            <div className={classes.inline}>
              <NameInput
                label="Name of source"
                name={name}
                faultIn={keyFault({ value: names })}
                onRename={(to) => editRequest((text) => renameKey(text, body.path, to))}
              />
              <Picker
                label="Kind of source"
                value={kind}
                choices={Object.keys(schemas)}
                labelOf={labelOf}
                onPick={(other) =>
                  seeded((seeder) => setInnerField(branch, body, headOf(seeder.source(option, other))[1]))
                }
              />
            </div>
            {isKnown ? (
              <Group option={sourceOptions(body, kind, schemas[kind], kinds)} />
            ) : (
              <SourceInput option={body} label={name} />
            )}
          </Item>
        );
      })}
      <AddItem
        label="Add a source"
        onAdd={() =>
          seeded((seeder) =>
            editRequest((text) => withItem(text, option, uniquely(seeder.source(option, 'terms')))),
          )
        }
      />
    </div>
  );
}
