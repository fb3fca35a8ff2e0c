import type { ReactNode } from 'react';
import { Input, Label, TextField, type TextFieldProps } from 'react-aria-components';

export function Field({
  label,
  placeholder,
  ...props
}: TextFieldProps & { label?: string; placeholder?: string }): ReactNode {
  return (
    <TextField {...props} className="field" autoComplete="off">
      {label && <Label>{label}</Label>}
      <Input placeholder={placeholder} />
    </TextField>
  );
}
