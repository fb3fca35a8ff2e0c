import { t } from 'i18next';
import { Keyboard } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { Modal } from '../ui/Modal';
import { useKeys } from './use-keys';

const SHEET = {
  bench: {
    capture: '␣',
    lot: 'L',
    undo: 'Ctrl+Z',
    redo: 'Ctrl+Y',
    move: 'M',
    mend: 'D',
    point: 'A',
    turn: 'T',
    next: 'N',
  },
  fruit: { defect: '1–5', remove: 'X' },
  notes: { note: '1–5', noNote: '0', flip: 'F', agree: '␣', step: '← →' },
  anywhere: { sheet: '?', focus: 'Tab', press: 'Enter', close: 'Esc' },
} as const;

type Action = { [Place in keyof typeof SHEET]: keyof (typeof SHEET)[Place] }[keyof typeof SHEET];

export function ShortcutSheet(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useKeys({ '?': () => setOpen(true), f1: () => setOpen(true) });
  return (
    <>
      <Button onPress={() => setOpen(true)}>
        <Keyboard aria-hidden />
        {t('keys.title')}
      </Button>
      {isOpen && (
        <Modal title={t('keys.title')} onClose={() => setOpen(false)}>
          <div className="shortcuts">
            {(Object.keys(SHEET) as (keyof typeof SHEET)[]).map((place) => (
              <table key={place} className="compact">
                <caption>{t(`keys.place.${place}`)}</caption>
                <tbody>
                  {Object.entries(SHEET[place]).map(([action, key]) => (
                    <tr key={action}>
                      <th scope="row">
                        <kbd>{key === '␣' ? t('live.space') : key}</kbd>
                      </th>
                      <td>{t(`keys.action.${action as Action}`)}</td>
                    </tr>
                  ))}
                </tbody>
              </table>
            ))}
          </div>
        </Modal>
      )}
    </>
  );
}
