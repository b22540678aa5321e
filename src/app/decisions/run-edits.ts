import type { RunEdit } from '../../model/decision.js';
import { InputError } from '../../model/diagnostic.js';
import { type Anchor, anchorOf } from '../../model/event.js';
import { isUnconfirmed, type Leftover, type Run } from '../../model/run.js';
import type { CutStudy } from '../pipeline.js';
import { findEpisode, findMessage, findTask, isRun, numberedMessages } from './episodes.js';

// Each function checks a request against the current cut, and returns the edit to record.

function findRecuttable(cut: CutStudy, id: string): Run | Leftover {
  const episode = findEpisode(cut, id);
  if (isRun(episode) && episode.benchmark)
    throw new InputError(`${id} is a benchmark's trial. It can only be excluded.`);
  return episode;
}

export function requireReason(reason: string): string {
  if (reason.trim() === '') throw new InputError('Give a reason: it is printed in the report.');
  return reason.trim();
}

/** Confirming a leftover says that it is rightly no task. */
export function confirmRun(cut: CutStudy, id: string): RunEdit {
  const episode = findRecuttable(cut, id);
  const { anchor } = episode;
  return isRun(episode) ? { type: 'confirm_run', anchor, task: episode.task } : { type: 'not_a_task', anchor };
}

/** Confirms every inferred run of at least this confidence that still waits. Leftovers are decided one by one. */
export function confirmRunsAbove(cut: CutStudy, confidence: number): RunEdit[] {
  const sure = cut.runs.filter((run) => isUnconfirmed(run) && (run.confidence ?? 0) >= confidence);
  if (sure.length === 0) {
    throw new InputError(
      `No unconfirmed run has a confidence of ${confidence} or more. See "passcube runs --unconfirmed".`,
    );
  }
  return sure.map(({ anchor, task }) => ({ type: 'confirm_run', anchor, task }));
}

export const relabelRun = (cut: CutStudy, id: string, task: string): RunEdit & { type: 'label_run' } => ({
  type: 'label_run',
  anchor: findRecuttable(cut, id).anchor,
  task: findTask(cut.study, task),
});

export const dropRun = (cut: CutStudy, id: string): RunEdit => ({
  type: 'not_a_task',
  anchor: findRecuttable(cut, id).anchor,
});

/** Recutting must not make excluded messages count again. */
const keepExclusion = (episode: Run | Leftover, anchor: Anchor): RunEdit[] =>
  isRun(episode) && episode.exclusion ? [{ type: 'exclude_run', anchor, reason: episode.exclusion.reason }] : [];

/** @param task of the second part; null makes it a leftover, and undefined keeps the run's own */
export function splitRun(cut: CutStudy, id: string, messageNumber: number, task?: string | null): RunEdit[] {
  const episode = findRecuttable(cut, id);
  const message = findMessage(episode, messageNumber);
  const requests = numberedMessages(episode).filter((event) => event.type === 'user_message');
  if (message.type !== 'user_message' || message === requests[0] || message === cut.findEvent(episode.anchor)) {
    throw new InputError(
      `The second part must start at a later message of the person. See "passcube runs show ${episode.id}".`,
    );
  }
  const own = isRun(episode) ? episode.task : null;
  const [anchor, given] = [anchorOf(message), task === undefined ? own : task && findTask(cut.study, task)];
  return [{ type: 'split_run', anchor, task: given }, ...(given === null ? [] : keepExclusion(episode, anchor))];
}

export function mergeRuns(cut: CutStudy, id: string, intoId: string): RunEdit[] {
  const [part, whole] = [findRecuttable(cut, id), findRecuttable(cut, intoId)];
  if (part === whole) throw new InputError(`${id} and ${intoId} are one run already.`);
  if (part.anchor.participant !== whole.anchor.participant)
    throw new InputError(`${id} and ${intoId} are of two participants. A run has one.`);
  if (part.tool !== whole.tool)
    throw new InputError(`${id} is with ${part.tool} and ${intoId} with ${whole.tool}. A run has one tool.`);
  // The whole keeps its own exclusion, and a leftover takes the part's along with its task.
  const carried = isRun(whole) && !whole.exclusion ? keepExclusion(part, whole.anchor) : [];
  return [{ type: 'merge_run', anchor: part.anchor, into: whole.anchor }, ...carried];
}

export function excludeRun(cut: CutStudy, id: string, reason: string): RunEdit {
  const episode = findEpisode(cut, id);
  if (!isRun(episode))
    throw new InputError(`${id} is a leftover, so no figure counts it. There is nothing to exclude.`);
  return { type: 'exclude_run', anchor: episode.anchor, reason: requireReason(reason) };
}

export function includeRun(cut: CutStudy, id: string): RunEdit {
  const episode = findEpisode(cut, id);
  if (!isRun(episode) || !episode.exclusion) throw new InputError(`${id} is not excluded.`);
  if (numberedMessages(episode).length === 0) throw new InputError(`${id} has no messages, so it cannot count.`);
  return { type: 'include_run', anchor: episode.anchor };
}
