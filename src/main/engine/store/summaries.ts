import type { HistoryChoices, HistoryQuery, LotSummary, Trend, TrendQuery } from '@/contract/lot-history';
import type { Page } from '@/contract/lots';
import type { TraitId } from '@/core/grading/traits';
import type { Presentation } from '@/core/pose/pose';
import type { Moments } from '@/core/statistics/side-by-side';
import { found } from './database';
import type { Store } from './store';
import { OF_VARIETY, presentVariety } from './varieties';

export type TraitMoments = Record<Presentation, Partial<Record<TraitId, Moments>>>;

type Row = Omit<LotSummary, 'simulated' | 'operators' | 'tallies'> & {
  simulated: number;
  operators: string;
  tallies: string;
};

const SUMMARISED = 'lots JOIN lot_summaries ON lot_summaries.lot_id = lots.id';
const IS_SIGNED = 'EXISTS (SELECT 1 FROM signed_lots WHERE signed_lots.lot_id = lots.id)';
const IS_EXCEPTION = "(verdict IS 'fail' OR verdict IS 'undecided' OR doubtful)";
const NEWEST = 'last_at DESC, lots.sequence DESC';
/** Exceptions that nobody has signed yet are QA's work, so they come before those that have been dealt with. */
const EXCEPTIONS = `CASE WHEN NOT ${IS_EXCEPTION} THEN 4 WHEN ${IS_SIGNED} THEN 3
  WHEN verdict = 'fail' THEN 0 WHEN doubtful THEN 1 ELSE 2 END, ${NEWEST}`;

/** SQLite folds the case of ASCII letters only, and knows nothing of the full-width ones that Chinese keyboards type. */
const folded = (text: string) => text.normalize('NFKC').toLowerCase();

export function lotsWithoutSummary({ db }: Store): string[] {
  const lacking = db.prepare('SELECT (SELECT count(*) FROM lots) - (SELECT count(*) FROM lot_summaries)').pluck().get();
  const sql = 'SELECT id FROM lots WHERE id NOT IN (SELECT lot_id FROM lot_summaries)';
  return lacking ? db.prepare<[], string>(sql).pluck().all() : [];
}

export function hasSummary({ db }: Store, lotId: string): boolean {
  return !!db.prepare('SELECT 1 FROM lot_summaries WHERE lot_id = ?').get(lotId);
}

export function saveSummary(store: Store, summary: LotSummary, moments: TraitMoments): void {
  const { id, code, variety, grower, plot, operators, tallies } = summary;
  const words = folded([code, variety, presentVariety(store, variety), grower, plot, ...operators].join('\n'));
  store.db
    .prepare(
      `INSERT OR REPLACE INTO lot_summaries (lot_id, fruit, verdict, doubtful, operators, first_at, last_at, words)
       VALUES (@id, @fruit, @verdict, @doubtful, @operators, @firstAt, @lastAt, @words)`,
    )
    .run({ ...summary, operators: JSON.stringify(operators), words });
  store.db
    .prepare('INSERT OR REPLACE INTO lot_figures (lot_id, tallies, moments) VALUES (?, ?, ?)')
    .run(id, JSON.stringify(tallies), JSON.stringify(moments));
}

export function readSummaries({ db }: Store, ids: readonly string[]): LotSummary[] {
  const byId = db.prepare<[string], Row>(
    `SELECT id, code, variety, grower, plot, simulated, created_at AS createdAt, fruit, verdict, doubtful, operators,
       first_at AS firstAt, last_at AS lastAt, tallies,
       (SELECT number FROM signed_lots WHERE signed_lots.lot_id = lots.id) AS signedRevision
     FROM ${SUMMARISED} JOIN lot_figures ON lot_figures.lot_id = lots.id WHERE id = ?`,
  );
  return ids.map((id) => {
    const { simulated, operators, tallies, ...row } = found(byId.get(id), 'lot');
    return { ...row, simulated: simulated === 1, operators: JSON.parse(operators), tallies: JSON.parse(tallies) };
  });
}

/** A time without a zone is read on the station's clock. */
const localTime = (day: string | undefined, time: string) => day && new Date(`${day}T${time}`).toISOString();

export function searchSummaries(store: Store, query: HistoryQuery): Page<LotSummary> {
  const words = folded(query.search).split(/\s+/).filter(Boolean);
  const values = {
    ...query,
    ...Object.fromEntries(words.map((word, i) => [`word${i}`, word])),
    simulated: Number(query.simulated),
    variety: query.variety && presentVariety(store, query.variety),
    from: localTime(query.from, '00:00:00.000'),
    to: localTime(query.to, '23:59:59.999'),
  };
  const conditions = [
    'simulated = @simulated',
    // instr and not LIKE, so that % and _ in a search are ordinary characters.
    ...words.map((_, i) => `instr(words, @word${i})`),
    query.variety && OF_VARIETY,
    query.grower && 'grower = @grower COLLATE NOCASE',
    query.plot && 'plot = @plot COLLATE NOCASE',
    query.operator && 'EXISTS (SELECT 1 FROM json_each(operators) WHERE value = @operator COLLATE NOCASE)',
    query.from && 'last_at >= @from',
    query.to && 'first_at <= @to',
    query.verdict && "coalesce(verdict, 'none') = @verdict",
    query.doubtful && 'doubtful',
    query.signed !== undefined && `${query.signed ? '' : 'NOT'} ${IS_SIGNED}`,
  ];
  const matching = `FROM ${SUMMARISED} WHERE ${conditions.filter(Boolean).join(' AND ')}`;
  const sql = `SELECT id ${matching} ORDER BY ${query.order === 'newest' ? NEWEST : EXCEPTIONS}`;
  const ids = store.db.prepare<[object], string>(sql).pluck().all(values);
  return { items: readSummaries(store, ids.slice(query.offset, query.offset + query.limit)), total: ids.length };
}

export function summaryChoices({ db }: Store, simulated: boolean): HistoryChoices {
  const distinct = (name: string, from: string) =>
    db
      .prepare<[number], string>(
        `SELECT DISTINCT ${name} COLLATE NOCASE FROM ${from} WHERE simulated = ? AND ${name} <> '' ORDER BY 1`,
      )
      .pluck()
      .all(Number(simulated));
  return {
    variety: distinct(
      'coalesce(present, variety)',
      'lots LEFT JOIN former_varieties ON former_varieties.name = variety',
    ),
    grower: distinct('grower', 'lots'),
    operator: distinct('value', `${SUMMARISED}, json_each(operators)`),
  };
}

/** The variety's newest lots that have the trait, oldest first. Fruit that were only placed again are no new lot. */
export function momentsOverTime(store: Store, query: TrendQuery): Trend['lots'] {
  const rows = store.db.prepare<[object], { id: string; code: string; at: string; figures: string }>(
    `SELECT id, code, first_at AS at, moments -> @path AS figures
     FROM ${SUMMARISED} JOIN lot_figures ON lot_figures.lot_id = lots.id
     WHERE simulated = @simulated AND ${OF_VARIETY} AND figures IS NOT NULL
       AND id NOT IN (SELECT other_lot_id FROM standing_repeats)
     ORDER BY first_at DESC, lots.sequence DESC LIMIT @limit`,
  );
  const values = {
    variety: presentVariety(store, query.variety),
    simulated: Number(query.simulated),
    path: `$.${query.presentation}.${query.trait}`,
    limit: query.limit,
  };
  return rows
    .all(values)
    .reverse()
    .map(({ figures, ...lot }) => ({ ...lot, ...JSON.parse(figures) }));
}
