import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { Form } from 'react-aria-components';
import { useCell } from '../../app/cell';
import { call } from '../../app/engine';
import { errorText } from '../../app/error-text';
import { useEngine, useSettings } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/Choices';
import { Modal } from '../../ui/Modal';
import { Loaded } from '../../ui/States';
import { PinField } from './PinField';
import { pinRequest } from './with-pin';

function PinForm({ holders, onGiven }: { holders: string[]; onGiven(): void }): ReactNode {
  const { qaPerson } = useSettings();
  const [chosen, setChosen] = useState<string>();
  const [pin, setPin] = useState('');
  const [problem, setProblem] = useState<string>();
  const name = chosen ?? holders.find((holder) => holder === qaPerson) ?? holders[0];
  return (
    <Form
      className="stack narrow-form"
      onSubmit={(event) => {
        event.preventDefault();
        setPin('');
        if (pin) call('givePin', { name, pin }).then(onGiven, (error) => setProblem(errorText(error)));
      }}
    >
      <Select
        label={t('people.qa')}
        options={holders.map((id) => ({ id, name: id }))}
        value={name}
        onChange={setChosen}
      />
      <PinField label={t('pin.pin')} value={pin} onChange={setPin} problem={problem} autoFocus />
      <Button type="submit" primary className="large">
        {t('pin.confirm')}
      </Button>
    </Form>
  );
}

/** Stands once in the app, and shows whenever `withPin` needs a PIN. */
export function PinDialog(): ReactNode {
  const answer = useCell(pinRequest);
  const pins = useEngine('pins', undefined);
  if (!answer) return null;
  return (
    <Modal title={t('pin.needed')} onClose={() => answer(false)}>
      <Loaded query={pins}>{({ holders }) => <PinForm holders={holders} onGiven={() => answer(true)} />}</Loaded>
    </Modal>
  );
}
