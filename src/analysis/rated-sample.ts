import { groupBy } from '../model/group.js';
import type { Verdict } from '../model/rating.js';
import { isoInZone } from '../model/zone.js';
import { meanScores, outcomeOf } from '../scoring/composite.js';
import { newestComplete } from '../scoring/standing.js';
import { type Correction, clipped, correct, correctedGap, type FrameCell } from '../stats/corrected.js';
import { countOf, signOf, sumOf } from '../stats/numbers.js';
import { passHatK } from '../stats/pass-k.js';
import { drawCellFinder } from '../study/draw.js';
import { rubricNamed } from '../study/rubric-versions.js';
import type { Study } from '../study/study.js';
import type { Tables } from './headline.js';
import { attemptsIn, type Layout } from './layout.js';
import type { Observed } from './run-rows.js';
import type { Report } from './types.js';

export function judgedSuccess({ ratings }: Verdict, study: Study): boolean | undefined {
  const judged = newestComplete(
    ratings.filter(({ source }) => source === 'judge'),
    study,
  );
  if (judged.length === 0) return undefined;
  const rubric = rubricNamed(study, judged[0]?.rubricVersion);
  return outcomeOf(meanScores(judged, rubric), rubric)?.success;
}

function passHatKOf(outcomes: readonly (boolean | null | undefined)[], k: number): number | null {
  const n = countOf(outcomes, (outcome) => typeof outcome === 'boolean');
  return passHatK({ n, c: countOf(outcomes, (outcome) => outcome === true) }, k);
}

/** By the judge where `mayJudge` lets it, else by the offline checks. */
export const automaticPassHatK = (
  runs: readonly Observed[],
  study: Study,
  mayJudge: (run: string) => boolean,
): number | null =>
  passHatKOf(
    runs.map(
      ({ run, verdict }) =>
        (mayJudge(run.id) ? judgedSuccess(verdict, study) : undefined) ??
        (verdict.checks && outcomeOf(verdict.checks.scores, study.rubric)?.success),
    ),
    study.k,
  );

/** The attempts of each of a tool's cells that has k or more. A benchmark scores itself. */
export const fullCells = ({ cells, study }: Layout, tool: string): [Observed, ...Observed[]][] =>
  cells
    .filter((cell) => cell.tool === tool)
    .map((cell) => attemptsIn(cell, study.first_k_only ? study.k : undefined).filter(({ run }) => !run.benchmark))
    .filter((runs): runs is [Observed, ...Observed[]] => runs.length >= study.k);

type Sampled = NonNullable<Report['ratedSample']>['tools'][number];

function sampleOfTool(layout: Layout, tool: string): { row: Sampled; frame: FrameCell[] } {
  const { study } = layout;
  const [findCell, full] = [drawCellFinder(study.draw), fullCells(layout, tool)];
  const known = full.flatMap((runs) => {
    const cell = findCell(runs[0].run);
    return cell ? { cell, runs } : [];
  });
  // A judge that has since seen the drawn cells alone would shrink their errors, and leave those of the rest.
  const allJudged = known.every(({ runs }) => runs.every(({ verdict }) => judgedSuccess(verdict, study) !== undefined));
  const scored = known.flatMap(({ cell, runs }) => {
    const automatic = automaticPassHatK(runs, study, (id) => allJudged || cell.judged.includes(id));
    return automatic === null ? [] : { ...cell, runs, automatic };
  });
  const byPerson = groupBy(scored, ({ participant }) => participant);
  const frame = scored.map(({ participant, runs, drawn, automatic }) => ({
    weight: 1 / (byPerson.size * (byPerson.get(participant)?.length ?? 1)),
    automatic,
    byPeople: drawn
      ? passHatKOf(
          runs.map(({ row }) => (row.scoredBy === 'person' ? row.success : null)),
          study.k,
        )
      : null,
  }));
  const drawn = scored.filter((cell) => cell.drawn);
  const runs = drawn.flatMap((cell) => cell.runs);
  const row = {
    tool,
    sampled: drawn.length,
    of: scored.length,
    later: full.length - scored.length,
    runs: runs.map(({ run }) => run.id),
    waiting: countOf(runs, ({ row }) => row.scoredBy !== 'person'),
    automatic: scored.length === 0 ? null : sumOf(frame, ({ weight, automatic }) => weight * automatic),
    differing: countOf(frame, ({ automatic, byPeople }) => byPeople !== null && signOf(byPeople - automatic) !== 0),
  };
  return { row, frame };
}

/** The drawn runs that no person has rated yet. Null without a draw. */
export const sampleWaiting = (layout: Layout): number | null =>
  layout.study.draw && sumOf(layout.toolsWithRuns, (tool) => sampleOfTool(layout, tool).row.waiting);

/** Adds the rated sample to the tables, and once people have rated all of it, the corrected figures. */
export function withRatedSample(
  report: Tables,
  layout: Layout,
  timezone: string,
): Tables & Pick<Report, 'ratedSample'> {
  const { draw } = layout.study;
  if (!draw) return { ...report, ratedSample: null };
  const tools = layout.toolsWithRuns.map((tool) => sampleOfTool(layout, tool));
  const isRated = tools.every(({ row }) => row.waiting === 0);
  const corrections = new Map<string, Correction & Pick<Sampled, 'sampled' | 'of'>>();
  for (const { row, frame } of isRated ? tools : []) {
    const correction = correct(frame);
    if (correction) corrections.set(row.tool, { ...correction, sampled: row.sampled, of: row.of });
  }
  const drawnAt = isoInZone(Date.parse(draw.at), timezone);
  return {
    ...report,
    ratedSample: { drawnAt, drawnBy: draw.by, tools: tools.map(({ row }) => row) },
    tools: report.tools.map((row) => {
      const own = corrections.get(row.tool);
      if (!own || row.week !== null) return row;
      const { value, interval } = clipped(own, 0);
      return { ...row, corrected: { passHatK: value, interval, sampled: own.sampled, of: own.of } };
    }),
    comparisons: report.comparisons.map((row) => {
      const [a, b] = [corrections.get(row.a), corrections.get(row.b)];
      if (!a || !b || row.week !== null) return row;
      const { value, interval } = clipped(correctedGap(a, b), -1);
      return { ...row, corrected: { gap: value, interval } };
    }),
  };
}
