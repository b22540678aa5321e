import { mean } from 'simple-statistics';
import { groupBy } from '../model/group.js';
import { countOf, meanOrNull, signOf } from '../stats/numbers.js';
import { type Rubric, SCALE } from '../study/rubric-file.js';
import { attemptsIn, countedIn, idsOfRuns, type Layout, type Period } from './layout.js';
import type { Report, ReportRun, ScoreRow } from './types.js';

const POINTS = Array.from({ length: SCALE.highest - SCALE.lowest + 1 }, (_, place) => SCALE.lowest + place);

/** Over the runs that have the figure, each participant weighing the same. */
export function meanByPerson(
  rows: readonly ReportRun[],
  figureOf: (row: ReportRun) => number | null | undefined,
): number | null {
  const given = rows.filter((row) => typeof figureOf(row) === 'number');
  const people = [...groupBy(given, ({ participant }) => participant).values()];
  return meanOrNull(people.map((own) => mean(own.map((row) => figureOf(row) as number))));
}

export function scoreRow({ tool, week, cells }: Period, rubric: Rubric): ScoreRow {
  const rows = countedIn(cells).filter(({ scores }) => scores !== null);
  return {
    tool,
    week,
    runs: rows.length,
    composite: meanByPerson(rows, ({ composite }) => composite),
    dimensions: rubric.dimensions.map(({ id }) => {
      const given = rows.map(({ scores }) => scores?.[id]).filter((score) => score !== undefined);
      const distribution = POINTS.map((point) => countOf(given, (score) => signOf(score - point) === 0));
      const between = POINTS.slice(1).map((point) =>
        countOf(given, (score) => signOf(score - point) < 0 && signOf(score - point + 1) > 0),
      );
      return { id, mean: meanByPerson(rows, ({ scores }) => scores?.[id]), distribution, between };
    }),
    hiddenLows: idsOfRuns(rows.filter(({ lowScores }) => lowScores.length > 0)),
  };
}

export function measureRows({ study, periods }: Layout): Report['measures'] {
  return study.measures.flatMap(({ id, title }) =>
    periods.map(({ tool, week, cells }) => {
      const rows = cells.flatMap((cell) => attemptsIn(cell)).map(({ row }) => row);
      const given = rows.filter(({ measures }) => Object.hasOwn(measures, id));
      const byPerson = (own: typeof given): number | null => meanByPerson(own, ({ measures }) => measures[id]);
      return {
        id,
        title: title?.[study.language] ?? id,
        tool,
        week,
        n: given.length,
        of: rows.length,
        mean: byPerson(given),
        meanOnSuccess: byPerson(given.filter(({ success }) => success === true)),
        meanOnFailure: byPerson(given.filter(({ success }) => success === false)),
      };
    }),
  );
}
