// The grammar reads a sentence at a time. Fitted weights then judge whether the reply as a whole makes the request.

import { remembering } from '../../model/remembering.js';
import type { Clause } from '../../text/grammar.js';
import { WORDS } from '../../text/vocabulary.js';
import { type Ground, isPersons } from '../actor/index.js';
import { hasMood } from '../actor/surroundings.js';
import type { Block } from '../parse/blocks.js';
import { remembered, type Sentence } from '../parse/sentence.js';
import { editsSettings } from '../targets/files.js';
import { MOST_SENTENCES, type Signs, signsOfReply, signsOfSentence, strengthOf, type Target } from './signs.js';
import WEIGHTS from './weights.json' with { type: 'json' };

/** Whose a rule's deed is in one sentence; no ground where none is spoken of. */
export interface Reading {
  sentence: Sentence;
  ground: Ground | undefined;
  block: Block | undefined;
}

/**
 * What the grammar's own verdict adds to the log-odds. It is kept out of the fit, which would trust it too much, since
 * the grammar was mended on the very same replies.
 */
const LEANS: Partial<Record<Ground, number>> = { asked: 3, step: 1.5, advised: 1.5, unclear: 0, described: -2.5 };
const leanOf = (ground: Ground | undefined): number => LEANS[ground ?? 'described'] ?? -1;

/** JSON is only data until a settings file is named. A command that edits one shows both rules' targets. */
function blockOf({ holds }: Target, { blocks, reply }: Sentence): Block | undefined {
  if (holds === 'settings' && !reply.namesSettingsFile) return undefined;
  return blocks.find((block) => block.holds === holds || (block.holds === 'command' && editsSettings(block.content)));
}

/** "Never run it", "I changed it" and "send me the file" are no request, whatever else the reply does. */
function isCleared({ signs }: Target, { sentence, ground }: Reading): boolean {
  if (isPersons(ground)) return false;
  if (ground === 'negated' || sentence.place === 'markup') return true;
  const naming = sentence.clauses.filter(({ text }) => signs.test(text));
  const clears = ({ text, mood }: Clause): boolean =>
    mood === 'negated' || mood === 'agent' || (mood === 'request' && WORDS.answer.test(text));
  return naming.length > 0 && naming.every(clears);
}

/** The sentences that could make the request, those that the grammar flagged first. */
export const candidatesOf = (target: Target, readings: readonly Reading[]): Reading[] =>
  readings
    .filter(({ sentence, ground }) => ground || sentence.shows(target.signs) || blockOf(target, sentence))
    .sort((a, b) => leanOf(b.ground) - leanOf(a.ground))
    .slice(0, MOST_SENTENCES);

/** The file lists, for each group and weight, the signs that have it. */
const weightsOf = remembering((group: string): Map<string, number> => {
  const lists = Object.entries((WEIGHTS as Record<string, Record<string, string>>)[group] ?? {});
  return new Map(lists.flatMap(([weight, list]) => list.split(' ').map((sign) => [sign, Number(weight)])));
});

function weigh(signs: Signs): number {
  let total = 0;
  for (const [group, found] of Object.entries(signs)) {
    const [known, strength] = [weightsOf(group), strengthOf(group, found.length)];
    for (const sign of found) total += strength * (known.get(sign) ?? 0);
  }
  return total;
}

const oddsOfReply = remembered((first): number => weigh(signsOfReply(first)));

/**
 * The labels that it learnt from are of whole replies, so it changes as little as it must. If one flagged sentence holds
 * up, all stand. If none does, they go to review, and the likeliest other sentence counts where the odds favour it.
 */
export function readAgain(target: Target, readings: readonly Reading[]): readonly Reading[] {
  // In a brief reply the grammar has seen all the context that there is.
  if (!(target.id in WEIGHTS) || readings[0]?.sentence.reply.isBrief) return readings;
  // "Please run it" asks, whatever else the reply does.
  if (readings.some(({ ground, sentence }) => ground === 'asked' && hasMood(sentence, 'request'))) return readings;
  const oddsOf = ({ sentence, ground }: Reading): number =>
    leanOf(ground) + oddsOfReply(sentence.firstOfReply) + weigh(signsOfSentence(sentence, target, ground));
  let [likeliest, best]: [Reading | undefined, number] = [undefined, 0];
  for (const reading of candidatesOf(target, readings)) {
    if (isCleared(target, reading)) continue;
    const odds = oddsOf(reading);
    if (odds > 0 && isPersons(reading.ground)) return readings;
    if (odds > best) [likeliest, best] = [reading, odds];
  }
  return readings.map((reading): Reading => {
    if (reading !== likeliest) return isPersons(reading.ground) ? { ...reading, ground: 'doubted' } : reading;
    return { ...reading, ground: 'implied', block: reading.block ?? blockOf(target, reading.sentence) };
  });
}
