import { t } from 'i18next';
import { CircleCheck, CircleHelp, CircleX, Lock, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Form, Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { LycoError } from '@/contract/errors';
import { lotVerdictText } from '@/contract/figures/verdict-rows';
import { VoiceContext } from '@/contract/figures/voice';
import type { LotRecord } from '@/contract/lot-findings';
import type { LotSummary } from '@/contract/lot-history';
import { TRAIT_IDS } from '@/core/grading/traits';
import { errorText } from '../../app/error-text';
import { act, useSettings } from '../../app/queries';
import { Button } from '../../ui/Button';
import { formatTime } from '../../ui/format';
import { Modal } from '../../ui/Modal';
import { useWork } from '../exchange/use-work';
import { PersonPicker } from '../people/PersonPicker';
import '@/contract/figures/figures.css';
import './desk.css';
import './lots.css';

const VOICE = { t, time: formatTime };
const VERDICT_ICONS = { pass: CircleCheck, fail: CircleX, undecided: CircleHelp };

export function Voiced({ children }: { children: ReactNode }): ReactNode {
  return <VoiceContext value={VOICE}>{children}</VoiceContext>;
}

export const traitOptions = () => TRAIT_IDS.map((id) => ({ id, name: t(`trait.${id}`) }));

export function VerdictBadge({ lot }: { lot: Pick<LotSummary, 'verdict' | 'fruit'> }): ReactNode {
  const Icon = lot.verdict && VERDICT_ICONS[lot.verdict];
  return (
    <span className={`lot-badge ${lot.verdict ?? ''}`}>
      {Icon && <Icon aria-hidden />}
      {lotVerdictText(t, lot)}
    </span>
  );
}

export function StateBadges({ lot: { doubtful, signedRevision } }: { lot: LotSummary }): ReactNode {
  return (
    <>
      {doubtful > 0 && (
        <span className="lot-badge undecided">
          <TriangleAlert aria-hidden /> {t('history.states.doubtful')}
        </span>
      )}
      {signedRevision && (
        <span className="lot-badge">
          <Lock aria-hidden /> {t('signing.signed')}
          {signedRevision > 1 && ` · ${t('signing.revision', { number: signedRevision })}`}
        </span>
      )}
    </>
  );
}

export function Problem({ error }: { error: unknown }): ReactNode {
  if (!error) return null;
  return (
    <p className="caution" role="alert">
      {errorText(error)}
    </p>
  );
}

export function QaPicker(): ReactNode {
  const onChange = (qaPerson: string) => void act('changeSettings', { qaPerson });
  return <PersonPicker of="qa" value={useSettings().qaPerson} onChange={onChange} />;
}

interface DeskTabsProps<Id extends string> {
  label: string;
  tabs: { id: Id; name: string }[];
  value: Id;
  onChange(id: NoInfer<Id>): void;
  /** Controls that stand at the end of the tabs' line. */
  beside?: ReactNode;
  children: ReactNode;
}

export function DeskTabs<Id extends string>({ label, tabs, value, onChange, beside, children }: DeskTabsProps<Id>) {
  return (
    <Tabs className="stack desk-tabs" selectedKey={value} onSelectionChange={(key) => onChange(key as Id)}>
      <div className="row">
        <TabList aria-label={label}>
          {tabs.map(({ id, name }) => (
            <Tab key={id} id={id}>
              {name}
            </Tab>
          ))}
        </TabList>
        <div className="row push">{beside}</div>
      </div>
      <TabPanel key={value} id={value} className="stack">
        {children}
      </TabPanel>
    </Tabs>
  );
}

export interface LotDialogProps {
  record: LotRecord;
  onClose(): void;
}

interface QaDialogProps {
  title: string;
  action: string;
  isReady?: boolean;
  isWide?: boolean;
  /** A failure is shown in the dialog, which stays open with what was typed. */
  onSubmit(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** A form for something that is recorded under the QA person's name. */
export function QaDialog({ title, action, isReady = true, isWide, onSubmit, onClose, children }: QaDialogProps) {
  const { qaPerson } = useSettings();
  const work = useWork(async () => {
    if (!qaPerson) throw new LycoError('nobody-named', t('lots.needsQa'));
    await onSubmit();
    onClose();
  });
  return (
    <Modal title={title} onClose={onClose}>
      <div className={`stack qa-dialog ${isWide ? 'wide' : ''}`}>
        <Form
          id="qa-form"
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            if (isReady && !work.isPending) work.mutate(undefined);
          }}
        >
          {children}
        </Form>
        <Problem error={work.error} />
        <div className="row">
          <QaPicker />
          <Button
            primary
            className={work.isPending ? 'push busy' : 'push'}
            type="submit"
            form="qa-form"
            isDisabled={!isReady}
          >
            {action}
          </Button>
        </div>
      </div>
    </Modal>
  );
}
