import { account, countRuns } from '../../analysis/accounting.js';
import type { Assessment } from '../../analysis/assessment.js';
import { logsOf } from '../../analysis/coverage.js';
import { findingRows } from '../../analysis/findings.js';
import { cellKey, type Layout } from '../../analysis/layout.js';
import { sampleWaiting } from '../../analysis/rated-sample.js';
import { wasSeen } from '../../analysis/run-rows.js';
import { takeStock } from '../../analysis/stock.js';
import type { Accounting, RunCounts } from '../../analysis/types.js';
import type { Diagnostic } from '../../model/diagnostic.js';
import { groupBy } from '../../model/group.js';
import { participantOf } from '../../study/participants.js';
import { StoredStudy } from './stored-study.js';
import { loadFolderStudy, withStudyFolder } from './study-folder.js';
import { hasDatabase } from './study-paths.js';

export interface NextStep {
  command: string;
  why: string;
}

export interface Status {
  /** Null before the first import. */
  accounting: Accounting | null;
  /** `possible` counts the leftovers that may be the runs that a cell is owed. */
  cells: ({ participant: string | null; tool: string; task: string; week: number; possible: number } & RunCounts)[];
  /** The same in all. */
  possibleRuns: number;
  /** The last day on which each tool's logs hold a message. */
  lastDays: { tool: string; day: string | null }[];
  next: NextStep;
  diagnostics: Diagnostic[];
}

const IMPORT = 'passcube import PATH';

/** Cuts come before scores, since a run that is recut may need rating again. */
function nextStep(layout: Layout, accounting: Accounting, possibleRuns: number): NextStep {
  const { unconfirmed, unscored, scoredBy, grewSinceRated, flagsWaiting, owed } = accounting;
  const sampled = sampleWaiting(layout);
  const steps: [count: number, command: string, why: string][] = [
    [unconfirmed, 'passcube runs --unconfirmed', 'inferred runs to confirm'],
    [possibleRuns, 'passcube runs --unconfirmed', 'leftovers that may be owed runs'],
    sampled === null
      ? [unscored + scoredBy.checks, 'passcube review', 'runs to rate']
      : [sampled, 'passcube review --sample', 'sampled runs to rate'],
    [grewSinceRated, 'passcube review', 'runs that grew after they were rated'],
    [flagsWaiting, 'passcube findings', 'doubtful findings to decide'],
    [owed, IMPORT, 'planned runs still owed'],
  ];
  if (layout.runs.length === 0) return { command: 'passcube runs --leftovers', why: 'no run was found' };
  const step = steps.find(([count]) => count > 0);
  return step
    ? { command: step[1], why: `${step[2]}: ${step[0]}` }
    : { command: 'passcube report', why: 'nothing is waiting' };
}

function statusOf(assessment: Assessment): Status {
  const { layout, diagnostics } = takeStock(assessment);
  // The findings are only counted, so their scheduled jobs need no names.
  const accounting = account(layout, findingRows(assessment, { jobs: new Map() }));
  const possible = assessment.leftovers.filter((leftover) => leftover.possibleRun && wasSeen(leftover));
  const possibleIn = groupBy(possible, ({ tool, week, possibleRun, anchor }) =>
    cellKey(tool, possibleRun?.task ?? '', week, participantOf(assessment.study, anchor)),
  );
  return {
    accounting,
    cells: layout.cells.map((cell) => {
      const { participant, tool, task, week } = cell;
      const inCell = possibleIn.get(cellKey(tool, task, week, participant)) ?? [];
      return { participant, tool, task, week, ...countRuns([cell], layout), possible: inCell.length };
    }),
    possibleRuns: possible.length,
    lastDays: logsOf(assessment, layout).map(({ coverage }) => ({ tool: coverage.tool, day: coverage.lastDay })),
    next: nextStep(layout, accounting, possible.length),
    diagnostics,
  };
}

export async function studyStatus(folder: string): Promise<Status> {
  if (hasDatabase(folder))
    return withStudyFolder(folder, async (opened) =>
      (await StoredStudy.open(opened)).overview('status', opened.store.history.current(), statusOf),
    );
  loadFolderStudy(folder);
  const next = { command: IMPORT, why: 'nothing has been imported yet' };
  return { accounting: null, cells: [], possibleRuns: 0, lastDays: [], next, diagnostics: [] };
}
