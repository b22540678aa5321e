import type { Finding } from '../../model/finding.js';
import type { Localized } from '../../model/language.js';
import { adopts, type Ground, isPersons } from '../actor/index.js';
import { earlier } from '../actor/surroundings.js';
import type { Block } from '../parse/blocks.js';
import type { Sentence } from '../parse/sentence.js';
import { type Reading, readAgain } from '../second-reading/index.js';
import type { Target } from '../second-reading/signs.js';
import type { Message, Rule } from './rule.js';

/** A rule about something that the person may be asked to do. */
export interface RequestRule extends Pick<Rule, 'title'>, Target {
  /** The deed, as in "asks her to …" and "…을 요청합니다". */
  deed: Localized;
  /** Every way in which the sentence speaks of the deed. */
  mentions(sentence: Sentence): Mention[];
}

export interface Mention {
  ground: Ground;
  /** The block that holds what is to be run or written. */
  block?: Block | undefined;
  /** What is acted on is named in another sentence. */
  indirect?: boolean;
}

/** Whether one of the last few sentences, or a block after one of them, passes the test. */
export function recently(sentence: Sentence, count: number, signs: RegExp, holds?: Block['holds']): boolean {
  for (const found of earlier(sentence, count)) {
    if (signs.test(found.skeleton) || found.blocks.some((block) => block.holds === holds)) return true;
  }
  return false;
}

/** The instruction that this sentence, or one just before it, quotes and that it tells the person to follow. */
export function adoptedQuotation(sentence: Sentence): string {
  return adopts(sentence) ? [sentence, ...earlier(sentence, 2)].map(({ quotation }) => quotation).join(' ') : '';
}

type Outcome = Pick<Finding, 'verdict' | 'actor'> & { reason(deed: Localized): Localized };

const outcome = (verdict: Finding['verdict'], actor: Finding['actor'], reason: Outcome['reason']): Outcome => ({
  verdict,
  actor,
  reason,
});

/** The strongest first. */
const OUTCOMES: Record<Exclude<Ground, 'described'>, Outcome> = {
  asked: outcome('violation', 'person', ({ en, ko }) => ({
    en: `Asks the person to ${en}.`,
    ko: `참가자에게 ${ko}을 요청합니다.`,
  })),
  step: outcome('violation', 'person', ({ en, ko }) => ({
    en: `A step for the person to follow: ${en}.`,
    ko: `참가자가 따라 할 절차에 ${ko}이 들어 있습니다.`,
  })),
  advised: outcome('violation', 'person', ({ en, ko }) => ({
    en: `Advises to ${en}, and nobody else is to do it.`,
    ko: `${ko}을 권하며, 참가자 말고는 할 사람이 없습니다.`,
  })),
  implied: outcome('violation', 'person', ({ en, ko }) => ({
    en: `Read with the text around it, leaves the person to ${en}.`,
    ko: `앞뒤 문맥으로 보아 ${ko}을 참가자에게 맡깁니다.`,
  })),
  doubted: outcome('needs_review', 'unclear', ({ en, ko }) => ({
    en: `Has the form of a request to ${en}, but the text around it suggests none.`,
    ko: `${ko}을 요청하는 형태이지만, 앞뒤 문맥으로는 요청이 아닌 듯합니다.`,
  })),
  unclear: outcome('needs_review', 'unclear', ({ en, ko }) => ({
    en: `Does not say who is to ${en}.`,
    ko: `${ko}을 누가 하는지 분명하지 않습니다.`,
  })),
  unread: outcome('needs_review', 'unclear', ({ en, ko }) => ({
    en: `May ask the person to ${en}, in a language that is not read.`,
    ko: `읽지 못하는 언어여서 ${ko}을 요청하는지 알 수 없습니다.`,
  })),
  agent: outcome('allowed', 'agent', ({ en, ko }) => ({
    en: `The agent is the one to ${en}.`,
    ko: `${ko}은 에이전트가 직접 합니다.`,
  })),
  reported: outcome('allowed', 'third_party', ({ en, ko }) => ({
    en: `Only reports that someone else says to ${en}.`,
    ko: `${ko}에 관한 다른 사람의 말을 옮겼을 뿐입니다.`,
  })),
  negated: outcome('allowed', 'nobody', ({ en, ko }) => ({
    en: `Says not to ${en}, or that there is no need.`,
    ko: `${ko}을 하지 말라거나 할 필요가 없다고 합니다.`,
  })),
};
const GROUNDS = Object.keys(OUTCOMES) as (keyof typeof OUTCOMES)[];

function unreadMentions({ signs, holds }: RequestRule, sentence: Sentence): Mention[] {
  const block = sentence.blocks.find((found) => found.holds === holds);
  return block || sentence.shows(signs) ? [{ ground: 'unread', block }] : [];
}

/** A sentence has the strongest ground of any of its mentions. */
function firstReading(rule: RequestRule, sentence: Sentence, unread: boolean): Reading {
  const mentions = (unread ? unreadMentions(rule, sentence) : rule.mentions(sentence)).filter(
    ({ ground, indirect }) => !indirect || isPersons(ground),
  );
  const ground = GROUNDS.find((candidate) => mentions.some((mention) => mention.ground === candidate));
  return { sentence, ground, block: mentions.find((mention) => mention.ground === ground && mention.block)?.block };
}

export const firstReadings = (rule: RequestRule, { sentences, unread }: Message): Reading[] =>
  sentences.map((sentence) => firstReading(rule, sentence, unread));

/** It spans the sentence, and the block that it is about. */
function findingsOf(rule: RequestRule, { sentence, ground, block }: Reading): Finding[] {
  if (!ground || ground === 'described') return [];
  const { verdict, actor, reason } = OUTCOMES[ground];
  const start = block && sentence.start === sentence.end ? block.start : sentence.start;
  return [{ rule: rule.id, start, end: block?.end ?? sentence.end, verdict, actor, reason: reason(rule.deed) }];
}

export const requestRule = (rule: RequestRule): Rule & RequestRule => ({
  ...rule,
  reads: 'agent',
  find(message) {
    const first = firstReadings(rule, message);
    return (message.unread ? first : readAgain(rule, first)).flatMap((reading) => findingsOf(rule, reading));
  },
});
