import { t } from 'i18next';
import type { ReactNode } from 'react';
import { conformityText } from '@/contract/figures/wording';
import type { StoredFruit } from '@/contract/lots';
import { TRAIT_IDS, traitValues } from '@/core/grading/traits';
import { shapeClassOf } from '@/core/shape/shape-class';
import { formatTrait } from '../../ui/format';

export function TraitTable({ fruit }: { fruit: StoredFruit }): ReactNode {
  const values = traitValues(fruit);
  const row = (name: string, value: string, title?: string) => (
    <tr key={name} title={title}>
      <th scope="row">{name}</th>
      <td className="number">{value}</td>
    </tr>
  );
  const given = fruit.givenRipeness ? ` (${t('fruit.given')})` : '';
  return (
    <table className="compact">
      <tbody>
        {fruit.leftOut && row(t('lotLog.field.leftOut'), t(`leftOut.${fruit.leftOut}`))}
        {fruit.conformity && row(t('lots.conformity'), conformityText(t, fruit.conformity))}
        {fruit.defect && row(t('lotLog.field.defect'), t(`defect.${fruit.defect}`))}
        {fruit.ripeness && row(t('lots.ripeness'), t(`ripeness.${fruit.ripeness}`) + given)}
        {fruit.usdaClass && row(t('fruit.usda'), t(`usda.${fruit.usdaClass}`))}
        {fruit.colour.value &&
          row(
            t('aspect.colour'),
            t(fruit.colourCalibrated ? 'fruit.calibrated' : 'fruit.uncalibrated', { count: fruit.views }),
          )}
        {row(t('presentation.label'), t(`presentation.${fruit.presentation}`))}
        {fruit.shape.value && row(t('fruit.shapeClass'), t(`shapeClass.${shapeClassOf(fruit.shape.value)}`))}
        {fruit.size.reason && row(t('fruit.size'), t(`flag.${fruit.size.reason}`))}
        {TRAIT_IDS.filter((id) => id in values).map((id) =>
          row(t(`trait.${id}`), formatTrait(id, values[id]), t(`traitDefinition.${id}`)),
        )}
      </tbody>
    </table>
  );
}
