import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { Checkbox } from 'react-aria-components';
import { PRESETS, type StoredSpecification } from '@/contract/specifications';
import { RIPENESS, USDA_CLASSES } from '@/core/colour/ripeness';
import { ASPECTS, RIPE_COLOURS, type Specification } from '@/core/grading/specification';
import { NOTES } from '@/core/shape/notes';
import { call } from '../../app/engine';
import { errorText } from '../../app/error-text';
import { useEngine } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Select, Toggles } from '../../ui/Choices';
import { Field } from '../../ui/Field';
import { Modal } from '../../ui/Modal';
import { NumberInput } from '../../ui/NumberInput';

type Edit = { spec: Specification; change(changes: Partial<Specification>): void };
type ColourLots = { unripe?: string; ripe?: string };

const classesAsText = ({ sizeClasses }: Specification) =>
  sizeClasses.map(({ name, fromMm }) => `${name} = ${fromMm}`).join('; ');

/** "Small = 54; Large = 63.5". What is not a number becomes one that the engine refuses by name. */
function classesOfText(text: string): Specification['sizeClasses'] {
  const entries = text
    .split(';')
    .filter((entry) => entry.trim())
    .map((entry) => entry.split('='));
  return entries.map(([name, from = '']) => ({
    name,
    fromMm: from.trim() ? Number(from.replace(',', '.')) : Number.NaN,
  }));
}

function Limits({ spec, change }: Edit): ReactNode {
  const limit = (key: 'minDiameterMm' | 'maxDiameterMm') => (
    <NumberInput
      label={t(`varieties.${key}`)}
      value={spec[key] ?? Number.NaN}
      onChange={(mm) => change({ [key]: Number.isNaN(mm) ? null : mm })}
    />
  );
  return (
    <div className="row">
      {limit('minDiameterMm')}
      {limit('maxDiameterMm')}
      {ASPECTS.map((aspect) => (
        <NumberInput
          key={aspect}
          label={t(`varieties.tolerance.${aspect}`)}
          value={spec.tolerances[aspect]}
          onChange={(value) => change({ tolerances: { ...spec.tolerances, [aspect]: value } })}
        />
      ))}
      <NumberInput
        label={t('varieties.mostUnmeasured')}
        value={spec.mostUnmeasured}
        onChange={(mostUnmeasured) => change({ mostUnmeasured })}
      />
      <NumberInput
        label={t('varieties.sampleSize')}
        value={spec.sampleSize}
        onChange={(sampleSize) => change({ sampleSize })}
      />
    </div>
  );
}

function Accepted({ spec, change }: Edit): ReactNode {
  return (
    <div className="row">
      <Toggles
        label={t('varieties.stages')}
        options={RIPENESS.map((id) => ({ id, name: t(`ripeness.${id}`) }))}
        value={spec.stages}
        onChange={(stages) => change({ stages })}
      />
      {spec.ripensTo === 'red' && (
        <Toggles
          label={t('varieties.usdaClasses')}
          options={USDA_CLASSES.map((id) => ({ id, name: t(`usda.${id}`) }))}
          value={spec.usdaClasses}
          onChange={(usdaClasses) => change({ usdaClasses })}
        />
      )}
      <Toggles
        label={t('varieties.notes')}
        options={NOTES.map((id) => ({ id, name: `${id}` }))}
        value={spec.notes}
        onChange={(notes) => change({ notes })}
      />
    </div>
  );
}

function OwnColours({
  spec,
  change,
  lots,
  onLots,
}: Edit & { lots: ColourLots; onLots(lots: ColourLots): void }): ReactNode {
  const options =
    useEngine('lots', { simulated: false, limit: 100 }).data?.items.map(({ id, code }) => ({ id, name: code })) ?? [];
  const lotOf = (stage: keyof ColourLots) => (
    <Select
      label={t(`varieties.lotOf.${stage}`)}
      placeholder="–"
      options={options}
      value={lots[stage] ?? null}
      onChange={(id) => onLots({ ...lots, [stage]: id })}
    />
  );
  return (
    <div className="row">
      <Select
        label={t('varieties.ripensTo')}
        options={RIPE_COLOURS.map((id) => ({ id, name: t(`varieties.colour.${id}`) }))}
        value={spec.ripensTo}
        onChange={(ripensTo) => change({ ripensTo, ownColours: null, usdaClasses: [] })}
      />
      {spec.ripensTo !== 'red' && (
        <>
          {lotOf('unripe')}
          {lotOf('ripe')}
          <span className="muted small">
            {t(spec.ownColours ? 'varieties.coloursLearnt' : 'varieties.coloursNeeded')}
          </span>
        </>
      )}
    </div>
  );
}

async function learnColours({ unripe, ripe }: ColourLots): Promise<Specification['ownColours'] | undefined> {
  if (!unripe && !ripe) return undefined;
  if (!unripe || !ripe) throw new Error(t('varieties.coloursNeeded'));
  return { unripe: await call('colourOfLot', { id: unripe }), ripe: await call('colourOfLot', { id: ripe }) };
}

export function SpecificationDialog({ stored, onClose }: { stored?: StoredSpecification; onClose(): void }): ReactNode {
  const [variety, setVariety] = useState(stored?.variety ?? '');
  const [spec, setSpec] = useState(stored?.specification ?? PRESETS[0]);
  const [classes, setClasses] = useState(classesAsText(spec));
  const [lots, setLots] = useState<ColourLots>({});
  const [problem, setProblem] = useState('');
  const edit: Edit = { spec, change: (changes) => setSpec((before) => ({ ...before, ...changes })) };

  function startFrom(name: string): void {
    const preset = PRESETS.find((each) => each.name === name) ?? spec;
    setSpec(preset);
    setClasses(classesAsText(preset));
  }

  async function save(): Promise<void> {
    try {
      const ownColours = (await learnColours(lots)) ?? spec.ownColours;
      await call('saveSpecification', {
        variety,
        specification: { ...spec, ownColours, sizeClasses: classesOfText(classes) },
      });
      onClose();
    } catch (error) {
      setProblem(errorText(error));
    }
  }

  return (
    <Modal title={t('varieties.specification')} onClose={onClose}>
      <div className="stack specification">
        <div className="row">
          <Field
            label={t('lots.variety')}
            value={variety}
            onChange={setVariety}
            isReadOnly={!!stored}
            autoFocus={!stored}
          />
          <Field label={t('varieties.name')} value={spec.name} onChange={(name) => edit.change({ name })} />
          <Select
            label={t('varieties.preset')}
            placeholder="–"
            options={PRESETS.map(({ name }) => ({ id: name, name }))}
            value={spec.name}
            onChange={startFrom}
          />
        </div>
        <Limits {...edit} />
        <Field label={t('varieties.sizeClasses')} value={classes} onChange={setClasses} />
        <OwnColours {...edit} lots={lots} onLots={setLots} />
        <Accepted {...edit} />
        <Checkbox className="check" isSelected={spec.verified} onChange={(verified) => edit.change({ verified })}>
          {t('varieties.verified')}
        </Checkbox>
        {problem && (
          <p className="caution" role="alert">
            {problem}
          </p>
        )}
        <div className="row">
          <Button primary onPress={save}>
            {t('varieties.save')}
          </Button>
          <span className="muted small">{t('varieties.saveText')}</span>
        </div>
      </div>
    </Modal>
  );
}
