import { mean } from 'simple-statistics';
import { groupBy } from '../model/group.js';
import { countOf, meanOrNull, signOf } from '../stats/numbers.js';
import { type Rubric, SCALE } from '../study/rubric-file.js';
import { countedIn, idsOfRuns, type Period } from './layout.js';
import type { ReportRun, ScoreRow } from './types.js';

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
