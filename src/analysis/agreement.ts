import { compareText } from '../model/event.js';
import { groupBy } from '../model/group.js';
import type { Scores } from '../model/rating.js';
import { outcomeOf } from '../scoring/composite.js';
import { ordinalAlpha, type ScorePair, spearman, weightedKappa } from '../stats/agreement.js';
import { alphaInterval, kappaInterval } from '../stats/agreement-intervals.js';
import { icc } from '../stats/icc.js';
import { countOf, ratio, signOf } from '../stats/numbers.js';
import { passHatK } from '../stats/pass-k.js';
import { meansTheSame, rubricNamed, rubricOf } from '../study/rubric-versions.js';
import type { Study } from '../study/study.js';
import { oncePerScores } from './by-scores.js';
import { cellKey, everyTwo, type Layout } from './layout.js';
import type { Observed } from './run-rows.js';
import type { Agreement, AgreementPair, Party, ReportRun } from './types.js';

interface Opinion extends Party {
  scores: Scores;
  /** Of the rubric. */
  version: string;
}

/** What two parties made of one run. */
interface Meeting<Said = Opinion> {
  row: ReportRun;
  a: Said;
  b: Said;
}

type Verdicts = Meeting<boolean>;

const KINDS: readonly Party['kind'][] = ['people', 'person', 'judge', 'checks'];

const compareParties = (a: Party, b: Party): number =>
  KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || compareText(a.name ?? '', b.name ?? '');

/** An adjudication is made knowing the others' scores, so it is no independent rater: it only settles `people`. */
function opinionsOf({ verdict }: Observed, withPeople: boolean, study: Study): Opinion[] {
  const opinions = verdict.ratings.flatMap(({ source, rater, scores, rubricVersion }): Opinion[] =>
    source === 'adjudicated' || Object.keys(scores).length === 0
      ? []
      : [{ kind: source, name: rater, scores, version: rubricNamed(study, rubricVersion).version }],
  );
  if (verdict.checks)
    opinions.push({ kind: 'checks', name: null, scores: verdict.checks.scores, version: study.rubric.version });
  if (withPeople && verdict.scoredBy === 'person' && verdict.scores) {
    opinions.push({ kind: 'people', name: null, scores: verdict.scores, version: rubricOf(study, verdict).version });
  }
  return opinions.sort(compareParties);
}

const whyUndefined = (n: number, ...figures: (number | null)[]): AgreementPair['verdicts']['undefinedReason'] =>
  n < 2 ? 'too_few_pairs' : figures.includes(null) ? 'no_variation' : null;

function intraclass(runs: readonly (readonly number[])[]): Omit<AgreementPair['composite'], 'n'> {
  const { single = null, interval = null, average = null } = icc(runs) ?? {};
  return { icc: single, iccInterval: interval, iccOfMean: average };
}

function dimensionRow(id: string, meetings: readonly Meeting[], study: Study): AgreementPair['dimensions'][number] {
  const pairs = meetings
    .filter(({ a, b }) => meansTheSame(study, id, a.version, b.version))
    .map(({ a, b }) => [a.scores[id], b.scores[id]] as const)
    .filter((pair): pair is ScorePair => pair.every(Number.isFinite));
  const within = (points: number): number | null =>
    ratio(
      countOf(pairs, ([a, b]) => signOf(Math.abs(a - b) - points) <= 0),
      pairs.length,
    );
  const coefficients = { kappa: weightedKappa(pairs), spearman: spearman(pairs), alpha: ordinalAlpha(pairs) };
  const undefinedReason = whyUndefined(pairs.length, ...Object.values(coefficients));
  const intervals = {
    kappaInterval: kappaInterval(pairs, coefficients.kappa),
    alphaInterval: alphaInterval(pairs, coefficients.alpha),
  };
  return {
    id,
    n: pairs.length,
    exact: within(0),
    withinOne: within(1),
    ...coefficients,
    ...intervals,
    ...intraclass(pairs),
    undefinedReason,
  };
}

function verdictRow(verdicts: readonly Verdicts[]): AgreementPair['verdicts'] {
  const onlyFor = (side: 'a' | 'b'): string[] =>
    verdicts.filter((pair) => pair[side] && pair.a !== pair.b).map(({ row }) => row.id);
  const [n, onlyA, onlyB] = [verdicts.length, onlyFor('a'), onlyFor('b')];
  const pairs = verdicts.map(({ a, b }): ScorePair => [Number(a), Number(b)]);
  const kappa = weightedKappa(pairs);
  const agreement = ratio(n - onlyA.length - onlyB.length, n);
  return {
    n,
    agreement,
    kappa,
    kappaInterval: kappaInterval(pairs, kappa),
    undefinedReason: whyUndefined(n, kappa),
    onlyA,
    onlyB,
  };
}

function cellRows(verdicts: readonly Verdicts[], k: number): Pick<AgreementPair, 'cellsCompared' | 'cellsFlipped'> {
  const byCell = groupBy(
    verdicts.filter(({ row }) => row.counted),
    ({ row }) => cellKey(row.tool, row.task, row.week, row.participant),
  );
  const cells = [...byCell.values()].flatMap((own) => {
    const by = (side: 'a' | 'b'): number | null =>
      passHatK({ n: own.length, c: countOf(own, (pair) => pair[side]) }, k);
    const [{ participant, tool, task, week }, a, b] = [(own[0] as Verdicts).row, by('a'), by('b')];
    return week === null || a === null || b === null ? [] : { participant, tool, task, week, a, b };
  });
  return { cellsCompared: cells.length, cellsFlipped: cells.filter(({ a, b }) => a !== b) };
}

function pairRows(meetings: readonly Meeting[], study: Study): AgreementPair[] {
  const { rubric, k } = study;
  const outcome = oncePerScores(study, outcomeOf);
  const byPair = groupBy(meetings, ({ a, b }) => [a.kind, a.name, b.kind, b.name].join('\n'));
  const pairs = [...byPair.values()].map((own) => {
    const [{ a: first, b: second }] = own as [Meeting];
    const verdicts = own
      .map(({ row, a, b }) => ({
        row,
        a: outcome(a.scores, a.version)?.success,
        b: outcome(b.scores, b.version)?.success,
      }))
      .filter((pair): pair is Verdicts => pair.a !== undefined && pair.b !== undefined);
    const composites = own
      .filter(({ a, b }) => a.version === b.version)
      .map(({ a, b }) => [a, b].flatMap(({ scores, version }) => outcome(scores, version)?.composite ?? []))
      .filter(({ length }) => length === 2);
    return {
      a: { kind: first.kind, name: first.name },
      b: { kind: second.kind, name: second.name },
      dimensions: rubric.dimensions.map(({ id }) => dimensionRow(id, own, study)),
      composite: { n: composites.length, ...intraclass(composites) },
      verdicts: verdictRow(verdicts),
      ...cellRows(verdicts, k),
    };
  });
  return pairs.sort((one, other) => compareParties(one.b, other.b) || compareParties(one.a, other.a));
}

function amongPeople(runs: readonly Observed[], study: Study): Agreement['amongPeople'] {
  const byPeople = runs.map(({ verdict }) =>
    verdict.ratings.filter((rating) => rating.source === 'person' && Object.keys(rating.scores).length > 0),
  );
  const people = [...new Set(byPeople.flat().map(({ rater }) => rater))].sort(compareText);
  if (people.length < 3) return [];
  return study.rubric.dimensions.map(({ id }) => {
    const units = byPeople.map((ratings) => {
      const alike = ratings.filter(({ rubricVersion }) =>
        meansTheSame(study, id, rubricVersion, ratings.at(-1)?.rubricVersion),
      );
      return people.flatMap((name) => alike.find(({ rater }) => rater === name)?.scores[id] ?? []);
    });
    const [alpha, byAll] = [ordinalAlpha(units), units.filter(({ length }) => length === people.length)];
    const n = countOf(units, ({ length }) => length >= 2);
    return { id, n, alpha, alphaInterval: alphaInterval(units, alpha), byAll: byAll.length, ...intraclass(byAll) };
  });
}

export function agreementOf({ runs, study }: Layout): Agreement {
  const rated = runs.filter(({ row }) => row.status !== 'excluded' && row.ratings.length > 0);
  const people = rated.flatMap(({ row }) =>
    row.ratings.filter(({ source, scores }) => source !== 'judge' && Object.keys(scores).length > 0),
  );
  // With one person and no adjudication, `people` would only repeat that person.
  const withPeople =
    new Set(people.map(({ rater }) => rater)).size > 1 || people.some(({ source }) => source !== 'person');
  const meetings = rated.flatMap((observed) =>
    everyTwo(opinionsOf(observed, withPeople, study))
      .filter(([a, b]) => a.kind !== 'people' || b.kind !== 'person')
      .map(([a, b]) => ({ row: observed.row, a, b })),
  );
  return { pairs: pairRows(meetings, study), amongPeople: amongPeople(rated, study) };
}
