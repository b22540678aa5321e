import type { Event } from '../model/event.js';
import type { Localized } from '../model/language.js';
import type { Signature } from '../model/rating.js';
import type { Run } from '../model/run.js';

/** A run or leftover in the making: its events and its label, before it has an id, a week and a repeat. */
export interface Cut extends Pick<Run, 'cutBy' | 'confidence' | 'confirmed' | 'exclusion' | 'benchmark'> {
  conversation: string;
  /** In order, and never empty. */
  events: Event[];
  /** Null for a leftover. */
  task: string | null;
  nearestTask: string | null;
  /** The probability that it is a run of `nearestTask`, where that was inferred. */
  nearness: number | null;
  reason: Localized | null;
  /** The week in which a person has it count, whenever it began. */
  countIn?: Signature & { week: number; reason: string | null };
}

// Spelt out, since spreading labels of many shapes is slow.
export const newCut = (conversation: string, events: Event[], label: Partial<Cut> = {}): Cut => ({
  conversation,
  events,
  task: label.task ?? null,
  nearestTask: label.nearestTask ?? null,
  nearness: label.nearness ?? null,
  cutBy: label.cutBy ?? 'inferred',
  confidence: label.confidence ?? null,
  reason: label.reason ?? null,
  confirmed: label.confirmed ?? false,
  exclusion: label.exclusion ?? null,
  benchmark: label.benchmark ?? null,
});
