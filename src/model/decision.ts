import type { z } from 'zod';
import type { Signature } from './rating.js';
import type { findingEdit, missedRun, runEdit } from './recorded.js';

/** `anchor` is the first message of a run or leftover; for `split_run`, of the run to be. */
export type RunEdit = z.output<typeof runEdit>;

/** `anchor` is the message. Offsets would not survive a fuller copy of it, so an added finding keeps its quote. */
export type FindingEdit = z.output<typeof findingEdit>;

/** Closes one owed run. It has no message, so `anchor` names only the tool and the participant. */
export type MissedRun = z.output<typeof missedRun>;

export type Edit = RunEdit | FindingEdit | MissedRun;

/** What a person decided. Lists of them are oldest first and hold none that was undone; the latest wins. */
export type Decision = Edit & Signature;

const FINDING_EDITS: ReadonlySet<string> = new Set([
  'confirm_finding',
  'dismiss_finding',
  'add_finding',
  'check_reply',
]);

export const isFindingDecision = (decision: Decision): decision is FindingEdit & Signature =>
  FINDING_EDITS.has(decision.type);

export const isRunDecision = (decision: Decision): decision is RunEdit & Signature =>
  !isFindingDecision(decision) && decision.type !== 'miss_run';
