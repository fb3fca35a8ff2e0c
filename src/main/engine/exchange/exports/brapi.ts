import { format } from 'date-fns/format';
import type { ExportRequest } from '@/contract/exports';
import type { LotHead } from '../../store/lots';
import type { Selection } from './selection';
import { externalId, readingsOf, readVariables, unitName } from './variables';

/** DbIds belong to the server, so only those that were imported are given. */
function unitOf(lot: LotHead) {
  return {
    observationUnitDbId: externalId(lot, 'observationUnitDbId'),
    observationUnitName: unitName(lot),
    studyDbId: externalId(lot, 'studyDbId'),
    germplasmDbId: externalId(lot, 'germplasmDbId'),
    germplasmName: externalId(lot, 'germplasmName', 'accession_name') ?? (lot.variety || undefined),
  };
}

/** The body of BrAPI v2's `POST /observations`, with an observation on each line. */
export function* brapiObservations(selection: Selection, { presentation }: ExportRequest): Generator<string> {
  const variables = readVariables(selection.store);
  let separator = '\n';
  yield '[';
  for (const { lot, fruits } of selection.map((record) => record, presentation)) {
    const unit = JSON.stringify(unitOf(lot)).slice(0, -1);
    for (const fruit of fruits) {
      const ofFruit = JSON.stringify({
        observationTimeStamp: format(fruit.capture.takenAt, "yyyy-MM-dd'T'HH:mm:ss.SSSxxx"),
        collector: fruit.capture.operator ?? undefined,
        externalReferences: [{ referenceId: fruit.id, referenceSource: 'Lyco' }],
      }).slice(1);
      const lines = readingsOf(fruit).map(({ variable, value, caution }) => {
        const ofReading = JSON.stringify({
          observationVariableDbId: variables[variable].dbId || undefined,
          observationVariableName: variables[variable].name || variable,
          value: String(value),
          additionalInfo: { lot: lot.code, presentation, caution, simulated: lot.simulated ? 'true' : undefined },
        });
        return `${unit},${ofReading.slice(1, -1)},${ofFruit}`;
      });
      if (!lines.length) continue;
      yield separator + lines.join(',\n');
      separator = ',\n';
    }
  }
  yield '\n]\n';
}
