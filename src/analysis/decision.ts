import { groupBy } from '../model/group.js';
import { countOf, difference, signOf, sumOf } from '../stats/numbers.js';
import {
  type Criterion,
  DEFAULT_CRITERIA,
  type Gate,
  isExpense,
  isPassK,
  type Measure,
} from '../study/decision-file.js';
import { SCALE } from '../study/rubric-file.js';
import type { Study } from '../study/study.js';
import { isAllGuessed, worstFor } from './bounds.js';
import { type CellRuns, cellsIn, type Layout, periodsOf, placeOf } from './layout.js';
import { type CommonGround, MEASURE_OF } from './measures.js';
import { byQuality, strictly } from './tallies.js';
import type { DecisionMatrix } from './types.js';

type CriterionRow = DecisionMatrix['criteria'][number];
type Outcome = Pick<DecisionMatrix, 'outcome' | 'winner' | 'margin' | 'weightShifts'>;

/** What the rated sample has shown: that it stands in for the other ratings, and that it upsets the order. */
interface Sample {
  corrected: boolean;
  upset: boolean;
}

const NEEDS_NO_SCORE: readonly Measure[] = ['setup', 'violation_free'];
const UNDECIDED = { winner: null, margin: null, weightShifts: [] };

/** No tool may gain by skipping the hard tasks. A tool with no counted run has no figures, and hides nobody's. */
function commonGround(layout: Layout, tools: readonly string[], week: number | null): CommonGround[] {
  const periods = tools.map((tool) => ({ tool, week, cells: cellsIn(layout, tool, week) }));
  const contenders = countOf(periods, ({ cells }) => cells.some((cell) => byQuality(cell).n > 0));
  const byPlace = groupBy(
    periods.flatMap(({ cells }) => cells),
    placeOf,
  );
  const allHave = (cell: CellRuns, runs: number): boolean =>
    byQuality(cell).n >= runs &&
    countOf(byPlace.get(placeOf(cell)) ?? [], (other) => byQuality(other).n >= runs) === contenders;
  return periods.map(({ tool, cells }) => ({
    tool,
    week,
    cells: cells.filter((cell) => allHave(cell, 1)),
    repeated: cells.filter((cell) => allHave(cell, layout.study.k)),
  }));
}

/** What a tool spends for each success is not unknown where it has none: it is endless. */
function measured(measure: Measure, ground: CommonGround, study: Study): number | null {
  const isEndless = isExpense(measure) && MEASURE_OF.success_rate(ground, study) === 0;
  return MEASURE_OF[measure](ground, study) ?? (isEndless ? Infinity : null);
}

const finite = (value: number | null): number | null => (value === Infinity ? null : value);

function gateRow(
  gate: Gate,
  grounds: readonly CommonGround[],
  study: Study,
  guessed: boolean,
): DecisionMatrix['gates'][number] {
  const isGuess = guessed && !NEEDS_NO_SCORE.includes(gate.measure);
  const passes = (value: number): boolean =>
    (gate.atLeast === null || signOf(value - gate.atLeast) >= 0) &&
    (gate.atMost === null || signOf(value - gate.atMost) <= 0);
  const tools = grounds.map((ground) => {
    const value = measured(gate.measure, ground, study);
    return { tool: ground.tool, value: finite(value), passed: value === null || isGuess ? null : passes(value) };
  });
  return { ...gate, tools };
}

/** On a fixed scale where the measure has one, so that a hair's difference does not count as 1 against 0. */
function scoreOf({ measure, worst, best }: Criterion, value: number, least: number): number {
  const between = (from: number, to: number): number => Math.max(0, Math.min(1, (value - from) / (to - from)));
  if (worst !== undefined && best !== undefined) return between(worst, best);
  if (isExpense(measure)) return value <= least ? 1 : least / value;
  if (measure === 'composite') return between(SCALE.lowest, SCALE.highest);
  return between(measure === 'speed_up' ? -1 : 0, 1);
}

function criterionRows(grounds: readonly CommonGround[], eligible: readonly string[], study: Study): CriterionRow[] {
  const rows = (study.decision.criteria ?? DEFAULT_CRITERIA).map((criterion) => {
    const values = grounds.map((ground) => ({
      tool: ground.tool,
      value: measured(criterion.measure, ground, study),
    }));
    const contending = values.filter(({ tool }) => eligible.includes(tool)).map(({ value }) => value);
    const least = contending.reduce((smallest: number, value) => Math.min(smallest, value ?? Infinity), Infinity);
    return {
      measure: criterion.measure,
      weight: criterion.weight,
      used: least < Infinity && !contending.includes(null),
      pull: null,
      tools: values.map(({ tool, value }) => ({
        tool,
        value: finite(value),
        score: value === null || least === Infinity ? null : scoreOf(criterion, value, least),
      })),
    };
  });
  const weightInUse = sumOf(rows, ({ used, weight }) => (used ? weight : 0));
  return rows.map((row) => ({ ...row, share: row.used && weightInUse > 0 ? row.weight / weightInUse : 0 }));
}

const scoreIn = (row: CriterionRow, tool: string): number | null =>
  row.tools.find((entry) => entry.tool === tool)?.score ?? null;

function totalOf(criteria: readonly CriterionRow[], tool: string): number | null {
  const weighed = criteria.filter(({ share }) => share > 0);
  if (weighed.length === 0 || weighed.some((row) => scoreIn(row, tool) === null)) return null;
  return sumOf(weighed, (row) => row.share * (scoreIn(row, tool) ?? 0));
}

/** With one criterion's share at s, the winner's margin is s × its lead there + (1 − s) × its lead on the rest. */
function weightShifts(
  criteria: readonly CriterionRow[],
  winner: string,
  rivals: readonly string[],
): DecisionMatrix['weightShifts'] {
  const shifts = criteria.flatMap((row) =>
    rivals.flatMap((rival) => {
      if (!row.used || signOf(1 - row.share) === 0) return [];
      const here = (scoreIn(row, winner) ?? 0) - (scoreIn(row, rival) ?? 0);
      const margin = (totalOf(criteria, winner) ?? 0) - (totalOf(criteria, rival) ?? 0);
      const elsewhere = (margin - row.share * here) / (1 - row.share);
      if (signOf(here) * signOf(elsewhere) >= 0) return [];
      return { measure: row.measure, from: row.share, to: elsewhere / (elsewhere - here), winner: rival };
    }),
  );
  shifts.sort((a, b) => Math.abs(a.to - a.from) - Math.abs(b.to - b.from));
  return [...groupBy(shifts, ({ measure }) => measure).values()].flatMap((own) => own.slice(0, 1));
}

/** Side issues must not name a winner while pass^k, or most of what matters, is unknown. */
function isTooThin(criteria: readonly CriterionRow[]): boolean {
  const unknown = criteria.filter(({ used, weight }) => !used && weight > 0);
  return (
    unknown.some(({ measure }) => isPassK(measure)) ||
    2 * sumOf(unknown, ({ weight }) => weight) >= sumOf(criteria, ({ weight }) => weight)
  );
}

const ranked = (criteria: readonly CriterionRow[], tools: readonly string[]): string[] =>
  tools.toSorted((a, b) => (totalOf(criteria, b) ?? 0) - (totalOf(criteria, a) ?? 0));

function outcomeOf(criteria: readonly CriterionRow[], eligible: readonly string[], canWeigh: boolean): Outcome {
  const [first, second] = ranked(criteria, eligible);
  if (first === undefined) return { outcome: 'none_eligible', ...UNDECIDED };
  if (second === undefined) return { outcome: 'only_eligible', ...UNDECIDED, winner: first };
  if (!canWeigh) return { outcome: 'not_enough_data', ...UNDECIDED };
  const margin = (totalOf(criteria, first) ?? 0) - (totalOf(criteria, second) ?? 0);
  if (signOf(margin) === 0) return { outcome: 'tie', ...UNDECIDED, margin: 0 };
  const rivals = eligible.filter((tool) => tool !== first);
  return { outcome: 'winner', winner: first, margin, weightShifts: weightShifts(criteria, first, rivals) };
}

/** The grounds, had every missing, unscored and unrated run gone against this tool. */
function worstGrounds(layout: Layout, grounds: readonly CommonGround[], tool: string, sample: Sample): CommonGround[] {
  const [quality, strict] = [worstFor(tool, !sample.corrected), worstFor(tool, !sample.corrected, strictly)];
  const atWorst = (cell: CellRuns): CellRuns => ({ ...cell, quality: quality(cell), strict: strict(cell) });
  const tools = grounds.map((ground) => ground.tool);
  const contenders = grounds.filter(({ cells }) => cells.length > 0).map((ground) => ground.tool);
  const periods = periodsOf(layout.cells.map(atWorst), contenders, layout.weeks);
  const filled = commonGround({ ...layout, periods }, tools, layout.study.decision.week ?? null);
  return grounds.map((ground, place) => ({
    ...ground,
    cells: ground.cells.map(atWorst),
    repeated: filled[place]?.repeated ?? [],
  }));
}

function weigh(grounds: readonly CommonGround[], { study, cells }: Layout): Omit<DecisionMatrix, 'week' | 'tasks'> {
  const guessed = isAllGuessed(cells);
  const gates = study.decision.gates.map((gate) => gateRow(gate, grounds, study, guessed));
  const ruledOut = new Set(
    gates.flatMap((gate) => gate.tools.filter(({ passed }) => passed === false).map(({ tool }) => tool)),
  );
  const tools = grounds.map(({ tool }) => tool);
  const eligible = tools.filter((tool) => !ruledOut.has(tool));
  const criteria = criterionRows(grounds, eligible, study);
  const canWeigh = !guessed && !isTooThin(criteria) && grounds.some((ground) => ground.cells.length > 0);
  const totals = tools.map((tool) => ({
    tool,
    total: canWeigh ? totalOf(criteria, tool) : null,
    eligible: !ruledOut.has(tool),
  }));
  return { criteria, gates, totals, ...outcomeOf(criteria, eligible, canWeigh) };
}

function withPulls(matrix: DecisionMatrix): DecisionMatrix {
  const eligible = matrix.totals.filter((row) => row.eligible).map(({ tool }) => tool);
  const [winner = '', next = ''] = ranked(matrix.criteria, eligible);
  const pullOf = (row: CriterionRow): number =>
    row.share * difference(scoreIn(row, winner) ?? 0, scoreIn(row, next) ?? 0);
  return { ...matrix, criteria: matrix.criteria.map((row) => ({ ...row, pull: row.used ? pullOf(row) : null })) };
}

export function decide(layout: Layout, sample: Sample): DecisionMatrix | null {
  const { study } = layout;
  // A tool whose setup failed has no runs, and that is itself a result.
  const takesPart = (tool: string): boolean => layout.toolsWithRuns.includes(tool) || study.setup[tool] === 'failed';
  const tools = layout.tools.filter((tool) => takesPart(tool) && !layout.benchmarkTools.has(tool));
  if (tools.length < 2) return null;
  const week = study.decision.week ?? null;
  const grounds = commonGround(layout, tools, week);
  const tasks = [...new Set(grounds.flatMap(({ cells }) => cells.map(({ task }) => task)))];
  const matrix = { week, tasks, ...weigh(grounds, layout) };
  const { winner, outcome } = matrix;
  if (winner === null) return matrix;
  const isUpset = outcome === 'winner' && sample.upset;
  if (isUpset || weigh(worstGrounds(layout, grounds, winner, sample), layout).winner !== winner) {
    return { ...matrix, outcome: 'unsettled', ...UNDECIDED };
  }
  return outcome === 'winner' ? withPulls(matrix) : matrix;
}
