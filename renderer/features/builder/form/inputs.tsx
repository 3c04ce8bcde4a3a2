/** The boxes that every control is made of. */
import {
  Autocomplete,
  CloseButton,
  Select,
  Textarea,
  TextInput,
  UnstyledButton,
  type SelectProps,
} from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import classes from './Form.module.css';

/** Keeps what is being typed, which the request may not hold yet, until the request changes some other way. */
function useDraft(value: string) {
  const [state, setState] = useState<{ seen: string; draft?: string; pending?: boolean }>({ seen: value });
  if (state.seen !== value) setState({ seen: value, draft: state.pending ? state.draft : undefined });
  return {
    draft: state.draft,
    type: (draft: string, pending: boolean) => setState({ seen: value, draft, pending }),
    drop: () => setState({ seen: value }),
  };
}

interface TextBoxProps {
  label: string;
  value: string;
  placeholder?: string;
  suggestions?: readonly string[];
  /** Several lines of code. */
  code?: boolean;
  /** Text that is refused stays in the box, marked, and out of the request. */
  accepts?: (typed: string) => boolean;
  onType: (typed: string) => void;
}

export function TextBox({ label, value, placeholder, suggestions, code, accepts, onType }: TextBoxProps) {
  const { draft, type, drop } = useDraft(value);
  const shown = draft ?? value;
  const error = draft !== undefined && accepts?.(draft) === false;
  const props = { 'aria-label': label, value: shown, placeholder, error, spellCheck: false, onBlur: drop };

  function onChange(typed: string) {
    const isAccepted = accepts?.(typed) ?? true;
    type(typed, isAccepted);
    if (isAccepted) onType(typed);
  }

  if (code)
    return (
      <Textarea
        {...props}
        classNames={{ input: classes.code }}
        autosize
        maxRows={14}
        onChange={({ target }) => onChange(target.value)}
      />
    );
  if (!suggestions) return <TextInput {...props} onChange={({ target }) => onChange(target.value)} />;
  const data = [...new Set(suggestions)];
  // Until something is typed, every suggestion shows, and not only those like the current value.
  const filter = draft === undefined ? () => data.map((item) => ({ value: item, label: item })) : undefined;
  return <Autocomplete {...props} data={data} filter={filter} comboboxProps={LIST} onChange={onChange} />;
}

const LIST = {
  shadow: 'md',
  keepMounted: false,
  position: 'bottom-start',
  styles: { dropdown: { minWidth: 200 } },
} as const;

interface NameProps {
  label: string;
  name: string;
  faultIn: (name: string) => string | undefined;
  onRename: (name: string) => void;
}

/** A name changes on Enter or on leaving the box, since the names on the way to it may be taken. */
export function NameInput({ label, name, faultIn, onRename }: NameProps) {
  const { draft, type, drop } = useDraft(name);
  const wanted = draft?.trim() ?? name;
  const fault = wanted === name ? undefined : faultIn(wanted);

  function commit() {
    if (!fault && wanted !== name) onRename(wanted);
    drop();
  }

  return (
    <TextInput
      name="name"
      aria-label={label}
      autoComplete="off"
      spellCheck={false}
      value={draft ?? name}
      error={fault}
      onChange={({ target }) => type(target.value, false)}
      onBlur={commit}
      onKeyDown={({ key, nativeEvent }) => {
        if (nativeEvent.isComposing) return;
        if (key === 'Enter' && !fault) commit();
        if (key === 'Escape') drop();
      }}
    />
  );
}

interface PickerProps extends Pick<
  SelectProps,
  'placeholder' | 'leftSection' | 'renderOption' | 'className'
> {
  label: string;
  /** A value that is not among the choices is shown all the same. */
  value: string | undefined;
  choices: readonly string[];
  labelOf?: (choice: string) => string;
  onPick: (choice: string) => void;
  onClear?: () => void;
}

const FEW = 8;
/** A dataset may have thousands of fields. Typing finds those past this many. */
const MOST_SHOWN = 200;

export function Picker({ label, value, choices, labelOf = String, onPick, onClear, ...props }: PickerProps) {
  const values = new Set(value === undefined || choices.includes(value) ? choices : [value, ...choices]);
  return (
    <Select
      aria-label={label}
      data={[...values].map((choice) => ({ value: choice, label: labelOf(choice) }))}
      value={value ?? null}
      searchable={values.size > FEW}
      selectFirstOptionOnChange
      limit={MOST_SHOWN}
      allowDeselect={false}
      withCheckIcon={false}
      clearable={Boolean(onClear)}
      clearSectionMode="clear"
      clearButtonProps={{ 'aria-label': `Unset ${label}` }}
      nothingFoundMessage="Nothing fits here"
      comboboxProps={LIST}
      onFocus={({ target }) => target.readOnly || target.select()}
      onChange={(choice) => (choice === null ? onClear?.() : choice !== value && onPick(choice))}
      {...props}
    />
  );
}

/** One entry of a list, with the button that removes it. */
export function Item({
  label,
  boxed,
  onRemove,
  children,
}: {
  label: string;
  boxed?: boolean;
  onRemove?: () => void;
  children: ReactNode;
}) {
  return (
    <div className={classes.item} data-boxed={boxed || undefined} role="group" aria-label={label}>
      <div>{children}</div>
      {onRemove && <CloseButton size="sm" mt={3} aria-label={`Remove ${label}`} onClick={onRemove} />}
    </div>
  );
}

export function AddItem({ label, onAdd }: { label: string; onAdd: () => void }) {
  return (
    <UnstyledButton className={classes.link} onClick={onAdd}>
      <IconPlus size={12} stroke={2.25} aria-hidden />
      {label}
    </UnstyledButton>
  );
}
