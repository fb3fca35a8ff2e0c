import { t } from 'i18next';
import { FileSpreadsheet } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import { refuseOversizedList } from '@/contract/limits';
import {
  DATE_ORDERS,
  DECIMAL_MARKS,
  describeOutcome,
  ENCODINGS,
  type ListOptions,
  type ListPreview,
} from '@/contract/lot-lists';
import { LOT_NAMES } from '@/contract/lots';
import { sum } from '@/core/numbers';
import { upload } from '../../app/engine';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/Choices';
import { useWork } from './use-work';
import { Problem } from './WorkState';

interface Request {
  file: File;
  options: ListOptions;
  write: boolean;
}

async function send({ file, options, write }: Request): Promise<ListPreview> {
  refuseOversizedList(file.size);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return upload('lot-list', { ...Object.fromEntries(given), write: String(write) }, file);
}

/** An option's id cannot be empty, and no heading holds a line break. */
const NO_COLUMN = '\n';

function ReadingOptions(props: {
  preview: ListPreview;
  options: ListOptions;
  onChange(options: ListOptions): void;
}): ReactNode {
  const { preview, options, onChange } = props;
  const { encoding, dateOrder, decimalMark } = options;
  const spellings = <Id extends 'day-first' | 'month-first' | 'point' | 'comma'>(ids: readonly Id[]) =>
    ['auto' as const, ...ids].map((id) => ({ id, name: t(`lists.spelling.${id as 'auto'}`) }));
  const named = (names: string[]) => names.map((name) => ({ id: name, name }));
  return (
    <>
      <div className="row">
        {preview.sheets.length ? (
          <Select
            label={t('lists.sheet')}
            placeholder="–"
            options={named(preview.sheets)}
            value={preview.sheet ?? null}
            onChange={(sheet) => onChange({ encoding, sheet })}
          />
        ) : (
          <Select
            label={t('lists.encoding')}
            options={ENCODINGS.map((id) => ({ id, name: t(`lists.encodings.${id}`) }))}
            value={encoding}
            onChange={(other) => onChange({ encoding: other })}
          />
        )}
        <Select
          label={t('lists.dateOrder')}
          options={spellings(DATE_ORDERS)}
          value={dateOrder ?? 'auto'}
          onChange={(id) => onChange({ ...options, dateOrder: id === 'auto' ? undefined : id })}
        />
        <Select
          label={t('lists.decimalMark')}
          options={spellings(DECIMAL_MARKS)}
          value={decimalMark ?? 'auto'}
          onChange={(id) => onChange({ ...options, decimalMark: id === 'auto' ? undefined : id })}
        />
      </div>
      {preview.headings.length > 0 && (
        <div className="row">
          {LOT_NAMES.map((field) => (
            <Select
              key={field}
              label={t(`lists.fields.${field}`)}
              options={[{ id: NO_COLUMN, name: t('lists.noColumn') }, ...named(preview.headings)]}
              value={preview.columns[field] ?? NO_COLUMN}
              onChange={(heading) => onChange({ ...options, [field]: heading.trim() })}
            />
          ))}
        </div>
      )}
    </>
  );
}

function ListedLots({ preview: { lots, counts } }: { preview: ListPreview }): ReactNode {
  const total = sum(Object.values(counts));
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section className="scrolled" tabIndex={0} aria-label={t('exports.sheets.lots')}>
        <table className="compact">
          <thead>
            <tr>
              <th>{t('lists.row')}</th>
              {LOT_NAMES.map((field) => (
                <th key={field}>{t(`lists.fields.${field}`)}</th>
              ))}
              <th>{t('lists.otherColumns')}</th>
              <th>{t('lists.result')}</th>
            </tr>
          </thead>
          <tbody>
            {lots.map((lot) => (
              <tr key={lot.row} className={lot.outcome === 'conflict' ? 'in-conflict' : undefined}>
                <td>{lot.row}</td>
                {LOT_NAMES.map((field) => (
                  <td key={field}>{lot[field]}</td>
                ))}
                <td className="other-columns">
                  {Object.entries(lot.externalIds)
                    .map((pair) => pair.join(': '))
                    .join(' · ')}
                </td>
                <td>{describeOutcome(lot, t)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {lots.length < total && <p className="muted small">{t('lists.shown', { shown: lots.length, total })}</p>}
    </>
  );
}

export function ListImport(): ReactNode {
  const [shown, setShown] = useState<Request & { preview: ListPreview }>();
  const work = useWork(send);
  const ask = (request: Request) => work.mutate(request, { onSuccess: (preview) => setShown({ ...request, preview }) });
  const choose = (files: FileList | null) => {
    if (!files?.[0]) return;
    setShown(undefined);
    ask({ file: files[0], options: { encoding: 'utf-8' }, write: false });
  };
  const preview = shown?.preview;
  return (
    <section className="card stack">
      <header className="row">
        <h2>{t('lists.title')}</h2>
        <span className="muted push">{work.isPending ? t('lists.reading') : shown?.file.name}</span>
        <FileTrigger acceptedFileTypes={['.csv', '.tsv', '.txt', '.xlsx', '.xls']} onSelect={choose}>
          <Button>
            <FileSpreadsheet aria-hidden /> {t('lists.choose')}
          </Button>
        </FileTrigger>
      </header>
      {!shown && <p className="muted">{t('lists.text')}</p>}
      {shown && !shown.write && <ReadingOptions {...shown} onChange={(options) => ask({ ...shown, options })} />}
      <Problem error={work.error ?? preview?.problem?.message} />
      {shown && preview && !preview.problem && (
        <>
          <ListedLots preview={preview} />
          <div className="row">
            <p role="status">
              {shown.write && <strong>{t('lists.imported')}</strong>} {t('lists.counts', preview.counts)}
            </p>
            {!shown.write && (
              <Button
                primary
                className="push"
                isDisabled={work.isPending || !(preview.counts.new + preview.counts.completed)}
                onPress={() => ask({ ...shown, write: true })}
              >
                {t('lists.import')}
              </Button>
            )}
          </div>
        </>
      )}
    </section>
  );
}
