import type { Event } from '../../model/event.js';
import type { Findings } from '../../model/finding.js';
import type { Localized } from '../../model/language.js';
import type { Evidence, FailureKind } from '../../model/rating.js';
import type { Task } from '../../study/study-file.js';
import type { Cue } from '../../text/cues.js';
import type { Dialogue } from '../reading/dialogue.js';

/** Something that a check saw. The rubric says what it costs. */
export interface Observation extends Omit<Evidence, 'dimension'> {
  /** A confirmation costs nothing, and shows that the score rests on something. */
  confirms: boolean;
  kind: FailureKind | undefined;
}

export interface CheckContext {
  dialogue: Dialogue;
  task: Task | undefined;
  findings: Findings;
  /** The phrases that the rubric adds to a check. */
  phrases: (check: string) => Cue;
}

export type Observer = (context: CheckContext) => Observation[];

const LONGEST_QUOTE = 160;

function quoteOf(text: string): string {
  const line = text
    .slice(0, 4 * LONGEST_QUOTE)
    .replace(/\s+/g, ' ')
    .trim();
  // The cut must not leave half of an emoji.
  return line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE).replace(/[\uD800-\uDBFF]$/, '')}…` : line;
}

interface Observing<Id> {
  hit(check: Id, note: Localized, event: Event | null, quote: string | null, kind?: FailureKind): Observation;
  confirmation(check: Id, note: Localized, event?: Event | null): Observation;
}

/** Takes the type of a file's `checks`, so that a misspelt id does not compile. */
export function observing<Checks>(): Observing<keyof Checks & string> {
  const hit: Observing<string>['hit'] = (check, note, event, quote, kind) => ({
    check,
    confirms: false,
    note,
    event: event?.id ?? null,
    quote: quote ? quoteOf(quote) : null,
    kind,
  });
  return { hit, confirmation: (check, note, event = null) => ({ ...hit(check, note, event, null), confirms: true }) };
}
