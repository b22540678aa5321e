import { compareText, isLogged } from '../model/event.js';
import { distinct, groupBy } from '../model/group.js';
import { countOf } from '../stats/numbers.js';
import type { Logged } from './coverage.js';
import { attemptsIn, type CellRuns, cellsIn, countedIn, everyTwo, type Layout, pairCells } from './layout.js';
import type { AuditRow, Confound, Coverage } from './types.js';

// Judgements of when an imbalance is worth a warning.
const FEWEST_ORDERED_PAIRS = 4;
const NEARLY_ALWAYS = 0.9;
const LEAST_SHARE_OF_DAYS = 0.75;
const UNEQUAL_SHARES = 0.1;

const namesOf = (uses: Coverage['models']): string[] => uses.map(({ name }) => name);

/** One agent logs "anthropic/claude-opus-4.6" where another logs "claude-opus-4-6". */
const modelKey = (name: string): string => (name.split('/').at(-1) ?? name).toLowerCase().replaceAll('.', '-');
const modelKeys = (names: readonly string[]): string[] => distinct(names.map(modelKey)).sort(compareText);

function softwareConfounds(logs: readonly Logged[], { isBenchmark }: Layout): Confound[] {
  const coverage = logs.map((logged) => logged.coverage);
  const known = coverage
    .map(({ tool, models }) => ({ tool, values: namesOf(models) }))
    .filter(({ values }) => values[0]);
  // Comparing models is what a benchmark is for.
  const differ = !isBenchmark && distinct(known.map(({ values }) => modelKeys(values).join())).length > 1;
  return [
    ...(differ ? [{ code: 'models_differ' as const, tools: known }] : []),
    ...known
      .filter(({ values }) => modelKeys(values).length > 1)
      .map((own) => ({ code: 'model_changed' as const, ...own })),
    ...coverage
      .filter(({ versions }) => versions.length > 1)
      .map(({ tool, versions }) => ({ code: 'version_changed' as const, tool, values: namesOf(versions) })),
  ];
}

/** The kind of scorer of most runs, as a list that is empty where there are none. */
function mainScorer(cells: readonly CellRuns[]): string[] {
  const byScorer = [...groupBy(countedIn(cells), ({ scoredBy }) => String(scoredBy))];
  byScorer.sort((a, b) => b[1].length - a[1].length || compareText(a[0], b[0]));
  return byScorer.slice(0, 1).map(([scorer]) => scorer);
}

function scoringConfounds({ runs, periods }: Layout): Confound[] {
  const confounds: Confound[] = [];
  const versions = distinct(runs.flatMap(({ row, verdict }) => (row.counted ? verdict.rubricVersions : [])));
  if (versions.length > 1) confounds.push({ code: 'mixed_rubric_versions', values: versions.sort(compareText) });
  const scorers = periods.map(({ tool, week, cells }) => ({ tool, week, values: mainScorer(cells) }));
  const tools = scorers.flatMap(({ tool, week, values }) => (week === null && values[0] ? { tool, values } : []));
  if (distinct(tools.flatMap(({ values }) => values)).length > 1) confounds.push({ code: 'scorers_differ', tools });
  for (const [tool, own] of groupBy(scorers, (scorer) => scorer.tool)) {
    const values = distinct(own.flatMap((scorer) => (scorer.week === null ? [] : scorer.values)));
    if (values.length > 1) confounds.push({ code: 'scorer_changed', tool, values });
  }
  return confounds;
}

/** Whoever goes second meets a person who has just rehearsed the request. */
function orderConfound(layout: Layout, first: string, second: string): Confound[] {
  const leads = pairCells(cellsIn(layout, first, null), cellsIn(layout, second, null)).flatMap(({ a, b }) => {
    const others = attemptsIn(b);
    return attemptsIn(a).flatMap(({ run }, place) => {
      const other = others[place]?.run.startedAt ?? null;
      return run.startedAt === null || other === null ? [] : other - run.startedAt;
    });
  });
  const of = leads.length;
  return [
    { code: 'goes_first' as const, tool: first, other: second, count: countOf(leads, (lead) => lead > 0), of },
    { code: 'goes_first' as const, tool: second, other: first, count: countOf(leads, (lead) => lead < 0), of },
  ].filter(({ count }) => of >= FEWEST_ORDERED_PAIRS && count >= NEARLY_ALWAYS * of);
}

function coverageConfounds(
  logs: readonly Logged[],
  audit: readonly AuditRow[],
  recording: ReadonlySet<string>,
): Confound[] {
  const confounds: Confound[] = [];
  const anyDays = new Set(logs.flatMap(({ days }) => [...days])).size;
  const days = logs.map(({ coverage }) => ({ tool: coverage.tool, count: coverage.days, of: anyDays }));
  const mostDays = days.reduce((most, { count }) => Math.max(most, count), 0);
  if (days.some(({ count }) => count < LEAST_SHARE_OF_DAYS * mostDays))
    confounds.push({ code: 'unequal_days', tools: days });
  const cut = audit
    .filter(({ replies }) => replies > 0)
    .map((row) => ({ tool: row.tool, count: row.truncated, of: row.replies }));
  if (new Set(cut.map(({ count, of }) => count / of)).size > 1)
    confounds.push({ code: 'unequal_truncation', tools: cut });
  const recorded = cut.map(({ tool }) => tool).filter((tool) => recording.has(tool));
  const notRecorded = cut.map(({ tool }) => tool).filter((tool) => !recording.has(tool));
  if (recorded[0] && notRecorded[0]) confounds.push({ code: 'unequal_tool_calls', recorded, notRecorded });
  return confounds;
}

/** A chat export shows the offline checks no tool call, and tells a notice from a reply by its wording alone. */
function recordingConfound({ runs }: Layout): Confound[] {
  const counted = runs.filter(({ row }) => row.counted);
  const tools = [...groupBy(counted, ({ run }) => run.tool)]
    .map(([tool, own]) => ({ tool, count: countOf(own, ({ run }) => !run.events.some(isLogged)), of: own.length }))
    .sort((a, b) => compareText(a.tool, b.tool));
  const shares = tools.map(({ count, of }) => count / of);
  return Math.max(...shares) - Math.min(...shares) >= UNEQUAL_SHARES ? [{ code: 'recorded_differently', tools }] : [];
}

export function confoundsOf(
  layout: Layout,
  seen: { logs: readonly Logged[]; audit: readonly AuditRow[]; recording: ReadonlySet<string> },
): Confound[] {
  const inStudy = (tool: string): boolean => !layout.isBenchmark && !layout.benchmarkTools.has(tool);
  const logs = seen.logs.filter(({ coverage }) => inStudy(coverage.tool));
  return [
    ...recordingConfound(layout),
    ...softwareConfounds(seen.logs, layout),
    ...scoringConfounds(layout),
    ...everyTwo(layout.toolsWithRuns.filter(inStudy)).flatMap(([a, b]) => orderConfound(layout, a, b)),
    ...coverageConfounds(logs, seen.audit, seen.recording),
  ];
}
