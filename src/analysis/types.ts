// Types only, so that importing them loads nothing. Each field is described in its schema.
// Conversation text is held under keys named `excerpt` alone. The prose under `reason` and `note` is written by rules,
// raters and judges, and may cite a few words of a conversation.
import type { ReportFinding } from './schema/audit.js';

export type * from './schema/agreement.js';
export type * from './schema/audit.js';
export type * from './schema/behaviour.js';
export type * from './schema/common.js';
export type * from './schema/decision.js';
export type * from './schema/delivery.js';
export type * from './schema/headline.js';
export type * from './schema/protocol.js';
export type * from './schema/rates.js';
export type * from './schema/reliability.js';
export type * from './schema/report.js';
export type * from './schema/runs.js';
export type * from './schema/sensitivity.js';
export type * from './schema/study.js';

/** A finding's place in a message. Spans are ordered by `start`, and may overlap. */
export type TranscriptSpan = Pick<ReportFinding, 'start' | 'end' | 'rule' | 'status' | 'reason'>;

interface EntryBase {
  /** The id that findings and evidence name it by. */
  event: string;
  /** ISO 8601 in the study's zone; null where the log has no clock. */
  at: string | null;
}

export interface TranscriptMessage extends EntryBase {
  /** The person saw neither a scheduler's prompt nor, unless a notice showed it, an error. */
  kind: 'person' | 'reply' | 'notice' | 'schedule' | 'error';
  text: string;
  truncated: boolean;
  spans: TranscriptSpan[];
}

export interface TranscriptToolCall extends EntryBase {
  kind: 'tool_call';
  name: string;
  /** As JSON text. */
  args: string | null;
  ok: boolean | null;
  result: string | null;
}

export type TranscriptEntry = TranscriptMessage | TranscriptToolCall;

/** A run as the person saw it, with the tool calls behind it. Undelivered and background text is left out. */
export type Transcripts = (id: string) => TranscriptEntry[] | undefined;
