import { t } from 'i18next';
import { Delete } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/Button';
import { Field } from '../../ui/Field';
import './pin.css';

const KEY = { className: 'large', excludeFromTabOrder: true, preventFocusOnPress: true };

interface PinFieldProps {
  label: string;
  value: string;
  onChange(pin: string): void;
  problem?: string;
  autoFocus: boolean;
}

/** With a keypad, since a touch screen at the bench may have no keyboard. */
export function PinField({ problem, ...props }: PinFieldProps): ReactNode {
  const { value, onChange } = props;
  return (
    <>
      <Field {...props} type="password" inputMode="numeric" />
      {problem && (
        <p className="caution" role="alert">
          {problem}
        </p>
      )}
      <div className="keypad">
        {[...'1234567890'].map((digit) => (
          <Button key={digit} {...KEY} onPress={() => onChange(value + digit)}>
            {digit}
          </Button>
        ))}
        <Button {...KEY} aria-label={t('pin.rubOut')} onPress={() => onChange(value.slice(0, -1))}>
          <Delete aria-hidden />
        </Button>
      </div>
    </>
  );
}
