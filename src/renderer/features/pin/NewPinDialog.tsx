import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { Form } from 'react-aria-components';
import { type Credentials, newPinSchema } from '@/contract/pins';
import { errorText } from '../../app/error-text';
import { notify } from '../../app/notices';
import { act, useSettings } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Field } from '../../ui/Field';
import { Modal } from '../../ui/Modal';
import { PinField } from './PinField';

/** Without a `holder` it asks whose the PIN is. */
export function NewPinDialog({
  holder,
  holders,
  onClose,
}: {
  holder?: string;
  holders: string[];
  onClose(): void;
}): ReactNode {
  const { qaPerson } = useSettings();
  const [name, setName] = useState(holder ?? (qaPerson && !holders.includes(qaPerson) ? qaPerson : ''));
  const [first, setFirst] = useState<string>();
  const [pin, setPin] = useState('');
  const [problem, setProblem] = useState<string>();

  async function save(credentials: Credentials): Promise<void> {
    onClose();
    if (await act('setPin', credentials)) notify('done', t('pin.saved', { name: credentials.name }));
  }

  function submit(): void {
    const { data, error } = newPinSchema.safeParse({ name, pin });
    setProblem(error && errorText(error.issues[0].message));
    if (!data) return;
    setPin('');
    setFirst(first === undefined ? data.pin : undefined);
    if (first === data.pin) void save(data);
    else if (first !== undefined) setProblem(t('pin.differ'));
  }

  return (
    <Modal title={holder ? t('pin.changeOf', { name: holder }) : t('pin.add')} onClose={onClose}>
      <Form
        className="stack narrow-form"
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        {!holder && <Field label={t('people.name')} value={name} onChange={setName} autoFocus={!name} />}
        <PinField
          label={t(first === undefined ? 'pin.fresh' : 'pin.again')}
          value={pin}
          onChange={setPin}
          problem={problem}
          autoFocus={!!name}
        />
        <Button type="submit" primary className="large">
          {t(first === undefined ? 'pin.next' : 'pin.confirm')}
        </Button>
      </Form>
    </Modal>
  );
}
