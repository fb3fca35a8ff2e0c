import { t } from 'i18next';
import { UserRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Form } from 'react-aria-components';
import type { Person } from '@/contract/people';
import { act, useEngine } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Field } from '../../ui/Field';
import { Modal } from '../../ui/Modal';

interface PickerProps {
  of: Person['role'];
  value: string | null;
  onChange(name: string): void;
}

export function PersonDialog({ of: role, value, onChange, onClose }: PickerProps & { onClose(): void }): ReactNode {
  const people = useEngine('people', undefined).data?.filter((person) => person.role === role);
  const [name, setName] = useState('');
  function choose(person?: Person): void {
    if (!person) return;
    onChange(person.name);
    onClose();
  }
  return (
    <Modal title={t(`people.who.${role}`)} onClose={onClose}>
      <Form
        className="stack narrow-form"
        onSubmit={(event) => {
          event.preventDefault();
          void act('addPerson', { name, role }).then(choose);
        }}
      >
        {people?.map((person) => (
          <Button key={person.name} primary={person.name === value} className="large" onPress={() => choose(person)}>
            {person.name}
          </Button>
        ))}
        {people && <Field label={t('people.name')} value={name} onChange={setName} autoFocus={!people.length} />}
        <Button type="submit">{t('people.add')}</Button>
      </Form>
    </Modal>
  );
}

/** Names the person in a role, from those who have held it or anew. */
export function PersonPicker(props: PickerProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button className="person" onPress={() => setOpen(true)}>
        <UserRound aria-hidden /> <span className="select-label">{t(`people.${props.of}`)}</span>
        <span>{props.value ?? t('people.nobody')}</span>
      </Button>
      {isOpen && <PersonDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
