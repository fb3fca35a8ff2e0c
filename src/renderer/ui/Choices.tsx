import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Select as AriaSelect,
  ListBox,
  ListBoxItem,
  Popover,
  SelectValue,
  ToggleButton,
  ToggleButtonGroup,
} from 'react-aria-components';
import { Button } from './Button';

interface ChoiceProps<Id extends string | number> {
  label: string;
  options: readonly { id: Id; name: string }[];
  value: Id | null;
  onChange(id: NoInfer<Id>): void;
}

function choose<Id extends string | number>({ options, onChange }: ChoiceProps<Id>, key: unknown): void {
  const chosen = options.find(({ id }) => id === key);
  if (chosen) onChange(chosen.id);
}

export function Select<Id extends string | number>(props: ChoiceProps<Id> & { placeholder?: string }): ReactNode {
  const { label, options, value, placeholder } = props;
  return (
    <AriaSelect
      className="select"
      aria-label={label}
      placeholder={placeholder}
      value={value}
      onChange={(key) => choose(props, key)}
    >
      <Button>
        <span className="select-label">{label}</span>
        <SelectValue />
        <ChevronDown aria-hidden />
      </Button>
      <Popover className="popover">
        <ListBox items={options}>{({ name }) => <ListBoxItem className="option">{name}</ListBoxItem>}</ListBox>
      </Popover>
    </AriaSelect>
  );
}

export function Segments<Id extends string | number>(props: ChoiceProps<Id>): ReactNode {
  const { label, options, value, onChange } = props;
  return (
    <ToggleButtonGroup className="segments" aria-label={label} selectedKeys={value === null ? [] : [value]}>
      {options.map(({ id, name }) => (
        <ToggleButton key={id} id={id} onPress={() => onChange(id)}>
          {name}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}

/** Any number of the options. */
export function Toggles<Id extends string | number>(
  props: Omit<ChoiceProps<Id>, 'value' | 'onChange'> & { value: Id[]; onChange(ids: NoInfer<Id>[]): void },
): ReactNode {
  const { label, options, value, onChange } = props;
  const chosen = (keys: Set<unknown>) => options.map(({ id }) => id).filter((id) => keys.has(id));
  return (
    <div className="field">
      <span className="muted small">{label}</span>
      <ToggleButtonGroup
        className="segments"
        aria-label={label}
        selectionMode="multiple"
        selectedKeys={value}
        onSelectionChange={(keys) => onChange(chosen(keys))}
      >
        {options.map(({ id, name }) => (
          <ToggleButton key={id} id={id}>
            {name}
          </ToggleButton>
        ))}
      </ToggleButtonGroup>
    </div>
  );
}
