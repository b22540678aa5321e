import type { z } from 'zod';
import { anchorKey } from './anchors.js';
import type { Localized } from './language.js';
import type { FailureKind } from './rating-kinds.js';
import type { rating } from './recorded.js';
import { remembering } from './remembering.js';

export * from './rating-kinds.js';

/** Who rates or decides, where nobody is named. */
export const DEFAULT_PERSON = 'researcher';

/** By dimension id. */
export type Scores = Record<string, number>;

/** Who recorded something, and when (ISO 8601). */
export interface Signature {
  by: string;
  at: string;
}

/** One rater's scores for one run. A later rating by the same rater and source replaces the earlier. */
export type Rating = z.output<typeof rating>;

/** Excel capitalises as one types, and that must not make a second rater. */
export const raterKey = /* @__PURE__ */ remembering((name: string) => name.normalize('NFC').toLowerCase(), 1000);

/** Gives each rater the spelling of their first rating. One that has it already stays the same object. */
export function spellRatersAlike(ratings: readonly Rating[]): Rating[] {
  const spellings = new Map<string, string>();
  return ratings.map((rating) => {
    const rater = spellings.get(raterKey(rating.rater));
    if (rater === undefined) spellings.set(raterKey(rating.rater), rating.rater);
    return rater === undefined || rater === rating.rater ? rating : { ...rating, rater };
  });
}

/** The same for a rating and for the one that replaces it. */
export const ratingKey = ({ anchor, source, rater }: Rating): string =>
  JSON.stringify([anchorKey(anchor), source, raterKey(rater)]);

/** Why an offline check moved a score. */
export interface Evidence {
  check: string;
  dimension: string;
  note: Localized;
  /** The id of the event that shows it. */
  event: string | null;
  quote: string | null;
}

export interface CheckResult {
  scores: Scores;
  evidence: Evidence[];
  /** The dimensions whose score rests on little evidence. */
  thinEvidence: string[];
  failureKind: FailureKind | null;
}

/** A run's scores, from the first source that is complete. Every null is unknown, not a failure. */
export interface Verdict {
  scoredBy: 'person' | 'judge' | 'checks' | 'benchmark' | null;
  adjudicated: boolean;
  raters: string[];
  scores: Scores | null;
  composite: number | null;
  success: boolean | null;
  unscoredReason: Localized | null;
  failureKind: FailureKind | null;
  rubricVersions: string[];
  grewSinceRated: boolean;
  /** The current rating of each rater and source, complete or not, used or not. */
  ratings: Rating[];
  /** Kept beside a rating too, for agreement. Null where the checks are off or the log holds too little. */
  checks: CheckResult | null;
}
