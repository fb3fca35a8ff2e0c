import type { ReactNode } from 'react';
import { Input, Label, NumberField } from 'react-aria-components';

/** An empty field is NaN. It takes numbers as the user's locale writes them. */
export function NumberInput({
  label,
  ...props
}: {
  label: string;
  value: number;
  onChange(value: number): void;
}): ReactNode {
  return (
    <NumberField className="field number-field" formatOptions={{ useGrouping: false }} {...props}>
      <Label>{label}</Label>
      <Input />
    </NumberField>
  );
}
