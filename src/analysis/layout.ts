import type { Decision, MissedRun } from '../model/decision.js';
import { compareText } from '../model/event.js';
import { groupBy } from '../model/group.js';
import type { Signature } from '../model/rating.js';
import { countOf } from '../stats/numbers.js';
import type { Tally } from '../stats/pass-k.js';
import { participantOf } from '../study/participants.js';
import type { Study } from '../study/study.js';
import { plannedIn } from '../study/study-file.js';
import type { Assessment } from './assessment.js';
import { type Observed, observeRuns } from './run-rows.js';
import type { Cell, ReportRun } from './types.js';

/** The runs of one participant, tool, task and week, by repeat. */
export interface CellRuns extends Pick<Cell, 'participant' | 'tool' | 'task' | 'week'> {
  planned: number | null;
  /** The decisions that close a run which it still lacks. */
  closed: (MissedRun & Signature)[];
  runs: Observed[];
  /** Those that are scored, not excluded, and not beyond the first k where only those count. */
  counted: ReportRun[];
  quality: Tally;
  /** Where a violation fails the run. */
  strict: Tally;
  /** The part of `quality` that only the offline checks have scored. */
  guessed: Tally;
  /** Planned for k runs or more, in a week that the study has reached. */
  due: boolean;
  /** The runs that would count if they were scored and, in a cell that is due, done. */
  open: number;
}

/** One tool in one week, or with `week` null in the whole study. */
export interface Period {
  tool: string;
  week: number | null;
  cells: CellRuns[];
}

/** The runs of a study, sorted into its tools, tasks and weeks. */
export interface Layout {
  study: Study;
  isBenchmark: boolean;
  hasPlan: boolean;
  /** Null for the one person of a study that lists none. */
  people: (string | null)[];
  /** The study's, then any others in the logs. */
  tools: string[];
  toolsWithRuns: string[];
  /** Those whose runs are all a benchmark's. */
  benchmarkTools: ReadonlySet<string>;
  tasks: string[];
  weeks: number[];
  runs: Observed[];
  cells: CellRuns[];
  /** Of the tools that have runs. */
  periods: Period[];
}

const USUAL_TOOLS = ['hermes', 'openclaw'];
// One stray date must not lay out thousands of empty weeks.
const MOST_EMPTY_WEEKS = 520;

export const cellKey = (tool: string, task: string, week: number | null, participant: string | null = null): string =>
  `${tool}\n${week}\n${participant}\n${task}`;

/** The same for each tool's cell of one participant, task and week. */
export const placeOf = ({ task, week, participant }: CellRuns): string => cellKey('', task, week, participant);

/** Task 2 before task 10. */
function inNaturalOrder(names: Iterable<string>): string[] {
  const padded = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(20, '0'));
  return [...new Set(names)]
    .map((name) => ({ name, key: padded(name) }))
    .sort((a, b) => compareText(a.key, b.key) || compareText(a.name, b.name))
    .map(({ name }) => name);
}

function toolsOf({ study, conversations, runs }: Assessment): string[] {
  const logged = inNaturalOrder([...conversations, ...runs].map(({ tool }) => tool));
  return [...new Set([...(study.tools ?? []), ...USUAL_TOOLS.filter((tool) => logged.includes(tool)), ...logged])];
}

function weeksOf({ calendar, runs }: Assessment): number[] {
  if (calendar.weeks <= MOST_EMPTY_WEEKS) return Array.from({ length: calendar.weeks }, (_, index) => index + 1);
  return [...new Set(runs.flatMap(({ week }) => week ?? []))].sort((a, b) => a - b);
}

/** The attempts that stand: not excluded, and with `firstK` among that many. No later run moves up for a forgotten one. */
export const attemptsIn = ({ runs }: Pick<CellRuns, 'runs'>, firstK?: number): Observed[] =>
  runs
    .filter(({ row }) => row.status !== 'excluded' || row.forgotten)
    .slice(0, firstK)
    .filter(({ row }) => !row.forgotten);

export function countedIn(cells: readonly CellRuns[]): ReportRun[] {
  // Most figures start here, and `flatMap` is several times slower.
  const rows: ReportRun[] = [];
  for (const { counted } of cells) for (const row of counted) rows.push(row);
  return rows;
}

export const idsOfRuns = (rows: readonly ReportRun[]): string[] => rows.map(({ id }) => id);

export function periodsOf(cells: readonly CellRuns[], tools: readonly string[], weeks: readonly number[]): Period[] {
  const byTool = groupBy(cells, ({ tool }) => tool);
  return tools.flatMap((tool) => {
    const own = byTool.get(tool) ?? [];
    const byWeek = groupBy(own, ({ week }) => week);
    return [...weeks.map((week) => ({ tool, week, cells: byWeek.get(week) ?? [] })), { tool, week: null, cells: own }];
  });
}

type BareCell = Omit<CellRuns, 'counted' | 'quality' | 'strict' | 'guessed' | 'due' | 'open'>;

function tallied(cell: BareCell, { first_k_only, k }: Study, lastWeek: number): CellRuns {
  const { participant, week, planned, closed, runs } = cell;
  runs.sort((a, b) => a.run.repeat - b.run.repeat);
  const attempts = attemptsIn({ runs }, first_k_only ? k : undefined).map(({ row }) => row);
  const counted = attempts.filter(({ status }) => status === 'scored');
  for (const row of counted) row.counted = true;
  const tally = (outcome: 'success' | 'strictSuccess', rows = counted): Tally => ({
    person: participant,
    n: rows.length,
    c: countOf(rows, (row) => row[outcome] === true),
  });
  const due = planned !== null && planned >= k && week <= lastWeek;
  const wanted = due ? (first_k_only ? k : planned) : 0;
  // A run that turns up after all takes the place of one that was closed.
  closed.splice(Math.max(0, (planned ?? 0) - attemptsIn({ runs }).length));
  return {
    ...cell,
    counted,
    quality: tally('success'),
    strict: tally('strictSuccess'),
    guessed: tally(
      'success',
      counted.filter(({ scoredBy }) => scoredBy === 'checks'),
    ),
    due,
    open: Math.max(attempts.length, wanted) - counted.length,
  };
}

function cellsOf(layout: Omit<Layout, 'cells' | 'periods'>, decisions: readonly Decision[]): CellRuns[] {
  const { study, people, tools, tasks, weeks } = layout;
  const cells = new Map<string, BareCell>();
  const cellAt = (tool: string, task: string, week: number, participant: string | null): BareCell => {
    const key = cellKey(tool, task, week, participant);
    const cell = cells.get(key) ?? { participant, tool, task, week, planned: null, closed: [], runs: [] };
    cells.set(key, cell);
    return cell;
  };
  for (const observed of layout.runs) {
    const { tool, task, week, participant } = observed.row;
    if (week !== null) cellAt(tool, task, week, participant).runs.push(observed);
  }
  const plannedTools = layout.hasPlan ? (study.tools ?? tools).filter((tool) => !layout.benchmarkTools.has(tool)) : [];
  for (const tool of plannedTools) {
    for (const task of study.tasks) {
      for (const week of weeks) {
        const planned = plannedIn(task, week);
        for (const her of people) {
          if (planned > 0 || cells.has(cellKey(tool, task.id, week, her)))
            cellAt(tool, task.id, week, her).planned = planned;
        }
      }
    }
  }
  for (const decision of decisions) {
    if (decision.type !== 'miss_run') continue;
    const { anchor, task, week } = decision;
    cells.get(cellKey(anchor.tool, task, week, participantOf(study, anchor)))?.closed.push(decision);
  }
  const taskPlace = new Map(tasks.map((task, place) => [task, place]));
  const lastWeek = layout.runs.reduce((last, { row }) => Math.max(last, row.week ?? 0), 0);
  return [...cells.values()]
    .map((cell) => tallied(cell, study, lastWeek))
    .sort(
      (a, b) =>
        people.indexOf(a.participant) - people.indexOf(b.participant) ||
        tools.indexOf(a.tool) - tools.indexOf(b.tool) ||
        (taskPlace.get(a.task) ?? 0) - (taskPlace.get(b.task) ?? 0) ||
        a.week - b.week,
    );
}

export function layOut(assessment: Assessment): Layout {
  const { study, runs } = assessment;
  const isBenchmark = runs.length > 0 && runs.every(({ benchmark }) => benchmark);
  const hasPlan = study.file !== null && !isBenchmark;
  const byTool = groupBy(runs, ({ tool }) => tool);
  const tools = toolsOf(assessment);
  const seenTasks = new Set(runs.map(({ task }) => task));
  const ownTasks = study.tasks.filter(({ id, repeats }) => seenTasks.has(id) || (hasPlan && repeats > 0));
  const frame = {
    study,
    isBenchmark,
    hasPlan,
    people: assessment.people.map(({ id }) => id),
    tools,
    toolsWithRuns: tools.filter((tool) => byTool.has(tool)),
    benchmarkTools: new Set(tools.filter((tool) => byTool.get(tool)?.every(({ benchmark }) => benchmark))),
    tasks: [...new Set([...ownTasks.map(({ id }) => id), ...inNaturalOrder(seenTasks)])],
    weeks: weeksOf(assessment),
    runs: observeRuns(assessment),
  };
  const cells = cellsOf(frame, assessment.decisions);
  return { ...frame, cells, periods: periodsOf(cells, frame.toolsWithRuns, frame.weeks) };
}

export interface CellPair {
  task: string;
  week: number;
  a: CellRuns;
  b: CellRuns;
}

/** The participants, tasks and weeks in which both periods have a cell. */
export function pairCells(first: readonly CellRuns[], second: readonly CellRuns[]): CellPair[] {
  const others = new Map(second.map((cell) => [placeOf(cell), cell]));
  return first.flatMap((a) => {
    const b = others.get(placeOf(a));
    return b ? { task: a.task, week: a.week, a, b } : [];
  });
}

export const cellsIn = ({ periods }: Layout, tool: string, week: number | null): CellRuns[] =>
  periods.find((period) => period.tool === tool && period.week === week)?.cells ?? [];

/** Every two of them, each pair in their order. */
export const everyTwo = <Item>(items: readonly Item[]): [Item, Item][] =>
  items.flatMap((first, index) => items.slice(index + 1).map((second): [Item, Item] => [first, second]));
