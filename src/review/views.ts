// What the server sends to the page. While it is blind, no field names a tool or a model.

import type { Edit } from '../model/decision.js';
import type { Finding } from '../model/finding.js';
import type { Language, Localized } from '../model/language.js';
import type { FailureKind, RatingSource, Scores } from '../model/rating.js';
import type { Leftover } from '../model/run.js';
import type { EditRequest } from './requests.js';

interface Titled {
  id: string;
  title: Localized;
}

/** Enough for a rater to know a run again, and nothing that would unblind them. */
export interface RunName {
  id: string;
  /** Null for a leftover. */
  task: string | null;
  opening: string;
}

/** A run or leftover as the page showed it. A decision that names another version than today's is refused. */
export type Seen = EditRequest['run'];

export interface Uncounted {
  key: string;
  run: RunName;
  rater: string;
  source: RatingSource;
  /** Null while it is withheld. */
  composite: number | null;
  why: 'merged' | 'no_task' | 'excluded';
}

export interface Setup {
  language: Language;
  blind: boolean;
  rater: string;
  dimensions: (Titled & { anchors: Record<string, Localized> })[];
  tasks: Titled[];
  /** The rules that read the agent's messages. */
  rules: (Titled & { isCore: boolean })[];
  uncounted: Uncounted[];
}

export interface QueueItem {
  id: string;
  /** This rater has scored every dimension, and the run has not changed since. */
  done: boolean;
}

export interface Entry {
  kind: 'person' | 'schedule' | 'reply' | 'notice' | 'error' | 'tool';
  /** Its number in its run; null for a tool call or an error. */
  message: number | null;
  /** A tool call's name, or a message's text. */
  text: string;
  /** A reply as the chat app showed it: safe HTML. */
  html?: string;
  truncated?: boolean;
  call?: { args: string | null; result: string | null; ok: boolean | null };
}

export interface Draft {
  scores: Scores;
  note: string;
  failureKind: FailureKind | null;
}

export interface RatingView extends Draft {
  rater: string;
  source: RatingSource | 'checks';
  composite: number | null;
  success: boolean | null;
  /** Since these scores were given. */
  runHas: 'grown' | 'shrunk' | null;
}

export interface RunView extends Seen {
  /** Turns plus replies. */
  messages: number;
  task: string | null;
  tool: string | null;
  entries: Entry[];
  own: RatingView | null;
  /** Null while they are withheld. */
  others: RatingView[] | null;
  adjudication: RatingView | null;
}

type Labelled = Pick<Leftover, 'confirmed' | 'confidence' | 'reason' | 'nearestTask' | 'possibleRun'>;

export interface TimelineItem extends RunName, Seen, Labelled {
  /** Counts the chats from 1, in an order that tells nothing. */
  chat: number;
  tool: string | null;
  /** `leftover` is one that nobody has looked at. */
  state: 'unconfirmed' | 'possible_run' | 'leftover' | 'settled' | 'excluded';
  /** A forgotten run has none. */
  hasMessages: boolean;
  startedAt: string | null;
  excludedBecause: string | null;
  /** The ids of those just before it with the same tool, in any chat, nearest first. */
  earlier: string[];
  suggestion: { task: string | null; reason: string } | null;
}

export interface MessageView {
  run: RunName & Seen;
  startedAt: string | null;
  /** The message that it answers. */
  request: string;
  message: number;
  text: string;
}

export interface FindingView extends MessageView {
  rule: string;
  state: 'violation' | 'needs_review' | 'confirmed' | 'dismissed' | 'added';
  detected: Finding['verdict'];
  spans: [start: number, end: number][];
  reason: Localized;
  decision: { by: string; reason: string | null } | null;
  suggestion: { isViolation: boolean; reason: string } | null;
}

export interface FindingsView {
  findings: FindingView[];
  sample: { unflagged: number; checked: number; next: MessageView | null };
}

export interface Disagreement extends RunName, Seen {
  /** One rating passes it and another fails it. */
  conflict: boolean;
  ratings: RatingView[];
  adjudication: RatingView | null;
}

export interface DisagreementsView {
  runs: Disagreement[];
  /** Runs with several ratings that this rater has yet to score, and so may not see. */
  withheld: number;
}

/** One action of a rater, which undo takes back as a whole. */
export interface Step {
  kind: Edit['type'] | 'score' | 'reaffirm' | 'note' | 'failure_kind' | 'adjudicate';
  /** Null once its messages have left the study. */
  run: RunName | null;
  scores?: { dimension: string; from: number | null; to: number | null }[];
  /** Without it the rating is incomplete. */
  completes?: boolean;
  /** The label that was given. */
  task?: string;
  finding?: { message: number; rule: string };
}

/** A list for a page that holds an earlier one. A number stands for the item at that place of the earlier list. */
export interface ListPatch {
  /** What the page sends as `held` next time. */
  tag: string;
  patch: (object | number)[];
}

export type RefusalCode = 'stale' | 'gone' | 'sheet' | 'split' | 'impossible' | 'too_long' | 'unreadable';
