import { compareText } from '../model/event.js';
import { type Finding, isCoreRule } from '../model/finding.js';
import type { Policy } from '../study/policy-file.js';
import { normalise } from '../text/normalise.js';
import { isInUnreadLanguage } from '../text/unread.js';
import { matchOwnRule } from './own-rules.js';
import { findBlocks } from './parse/blocks.js';
import { outline } from './parse/outline.js';
import { mayNameTarget, worthReading } from './prefilter.js';
import { RULES } from './rules/index.js';
import type { Message, Rule } from './rules/rule.js';
import { type Phrases, phrasesOf } from './targets/skeleton.js';

export const inReadingOrder = (a: Finding, b: Finding): number =>
  a.start - b.start || a.end - b.end || compareText(a.rule, b.rule);

const ALLOWED_PHRASE = { en: 'Holds a phrase that the policy allows.', ko: '정책에서 허용한 표현이 들어 있습니다.' };

function withAllowedPhrases(findings: Finding[], text: string, { allowed }: Phrases): Finding[] {
  if (!allowed) return findings;
  return findings.map((finding) =>
    allowed.test(text.slice(finding.start, finding.end))
      ? { ...finding, verdict: 'allowed', reason: ALLOWED_PHRASE }
      : finding,
  );
}

type Settings = Omit<Message, 'text' | 'sentences' | 'unread'>;

export function messageOf(text: string, settings: Settings): Message {
  const { phrases } = settings;
  const isTechnical = mayNameTarget(text, phrases);
  const sentences = isTechnical ? worthReading(outline(text, findBlocks(text, phrases), phrases)) : [];
  return { text, sentences, unread: sentences.length > 0 && isInUnreadLanguage(text), ...settings };
}

function findWith(rules: readonly Rule[], text: string, settings: Settings): Finding[] {
  const message = messageOf(text, settings);
  return rules.flatMap((rule) => rule.find(message));
}

const rulesFor = (speaker: Rule['reads'], policy: Policy): Rule[] =>
  RULES.filter(({ id, reads }) => reads === speaker && policy.rules[id]);

/**
 * As `scanText`, for many messages at once, which is faster where the policy has rules of its own.
 * Unless `explained`, it skips what no violation depends on: the extra rules, and whom a code block is for.
 */
export function scanTexts(texts: readonly string[], policy: Policy, { explained = true } = {}): Finding[][] {
  const settings = { policy, phrases: phrasesOf(policy), explained };
  const rules = rulesFor('agent', policy).filter(({ id }) => explained || isCoreRule(id));
  const normalised = texts.map(normalise);
  const plainTexts = normalised.map(({ text }) => text);
  const own = policy.own_rules.filter((rule) => rule.enabled).map((rule) => matchOwnRule(rule, plainTexts));
  return normalised.map(({ text, restore }, index) => {
    let found = withAllowedPhrases(findWith(rules, text, settings), text, settings.phrases);
    for (const matches of own) found = found.concat(matches[index] ?? []);
    return found.map(restore).sort(inReadingOrder);
  });
}

/** Every finding in one message of an agent: violations, doubtful cases and allowed ones, in reading order. */
export const scanText = (text: string, policy: Policy): Finding[] => scanTexts([text], policy)[0] ?? [];

export function scanPersonsText(given: string, policy: Policy): Finding[] {
  const settings = { policy, phrases: phrasesOf(policy), explained: true };
  const { text, restore } = normalise(given);
  return findWith(rulesFor('person', policy), text, settings).map(restore).sort(inReadingOrder);
}
