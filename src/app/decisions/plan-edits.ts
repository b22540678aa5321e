import { countRuns } from '../../analysis/accounting.js';
import { calendarOf } from '../../analysis/assessment.js';
import { layOut } from '../../analysis/layout.js';
import type { MissedRun, RunEdit } from '../../model/decision.js';
import { InputError } from '../../model/diagnostic.js';
import { toolMeant } from '../../model/tool-names.js';
import { everyone, findParticipant, ownedBy } from '../../study/participants.js';
import { type CutStudy, scoreStudy } from '../pipeline.js';
import { findTask } from './episodes.js';
import { relabelRun, requireReason } from './run-edits.js';

// Departures from the plan. Each function checks a request against the study as it stands, and returns the edit.

export function makeUpRun(cut: CutStudy, id: string, task: string, week: number, reason?: string): RunEdit {
  const label = relabelRun(cut, id, task);
  const { weeks } = calendarOf(cut, label.anchor);
  if (week > weeks)
    throw new InputError(`The study ends with week ${weeks}. Choose an earlier week, or raise "weeks".`);
  return { ...label, week, ...(reason !== undefined && { reason: requireReason(reason) }) };
}

export interface OwedRun extends Pick<MissedRun, 'task' | 'week' | 'reason'> {
  participant?: string;
  tool: string;
}

export function missRun(cut: CutStudy, { participant, week, reason, ...named }: OwedRun): MissedRun {
  const { study } = cut;
  const people = participant === undefined ? everyone(study) : [findParticipant(study, participant)];
  const [whose = null] = people;
  if (people.length > 1) throw new InputError(`Say whose run it is with --participant: ${people.join(', ')}.`);
  const [tool, task] = [toolMeant(named.tool), findTask(study, named.task)];
  const layout = layOut(scoreStudy(cut, []));
  if (!layout.tools.includes(tool)) {
    throw new InputError(`The study has no tool "${named.tool}". Use one of: ${layout.tools.join(', ')}.`);
  }
  const cells = layout.cells.filter(
    (cell) => cell.participant === whose && cell.tool === tool && cell.task === task && cell.week === week,
  );
  if (countRuns(cells, layout).owed === 0) {
    const cell = [whose, tool, task].filter(Boolean).join(' ');
    throw new InputError(`No run of ${cell} is owed in week ${week}. "passcube status" shows those that are.`);
  }
  return {
    type: 'miss_run',
    anchor: { tool, event: '', ...ownedBy(study, whose) },
    task,
    week,
    reason: requireReason(reason),
  };
}
