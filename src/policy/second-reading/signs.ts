// What the second reading knows of a sentence. Each sign has a weight in weights.json.

import { distinct } from '../../model/group.js';
import { READ_LANGUAGES } from '../../text/languages/index.js';
import type { Test } from '../../text/patterns.js';
import { WORDS } from '../../text/vocabulary.js';
import { cuesHolding, type Ground } from '../actor/index.js';
import { leadsOf, purposeOf } from '../actor/purpose.js';
import type { Block } from '../parse/blocks.js';
import { remembered, type Sentence } from '../parse/sentence.js';
import { editsSettings, NAMES_FILE } from '../targets/files.js';

/** What a rule is about: the signs and the kind of block that show it in any language. */
export interface Target {
  id: string;
  signs: RegExp;
  holds: Block['holds'];
}

/** Of one reply, which keeps the work on a pasted log small. */
export const MOST_SENTENCES = 40;

/** Signs by where they were found. */
export type Signs = Record<string, readonly string[]>;

const [LENDER] = READ_LANGUAGES;
const WORD = new RegExp(`[ⓐ-ⓩ:?→]|[a-z']+|${READ_LANGUAGES.map(({ script }) => `${script.source}+`).join('|')}`, 'g');
const MOST_CHARACTERS = 400;

// The kinds of word that are signs too, and so reach wording that the labelled replies lack.
const VERBS = ['run', 'type', 'edit', 'open', 'look', 'handle', 'follow'] as const;
const PLACES = ['otherPlace', 'fileAsPlace', 'settingsPart'] as const;
const OWNERS = ['you', 'lacksRights', 'takesOn', 'handsBack', 'agentsSteps'] as const;
const KINDS = [...VERBS, ...PLACES, ...OWNERS, 'remedy', 'howTo', 'output', 'report'] as const;

/** Commands that ask for a password or a click, which an agent cannot give. */
const NEEDS_PERSON = /\b(?:sudo|login|auth\w*)\b/;
const BLOCK_MARKS: Record<string, Test> = {
  placeholder: WORDS.placeholder,
  comment: /(?:^|\s)(?:#|\/\/) /,
  file: NAMES_FILE,
  edit: { test: editsSettings },
  diff: /^\+/m,
};

/** Words and pairs of words. In Korean and Japanese a word's head is its sense, and its tail says who acts. */
const wordingOf = remembered(({ skeleton }): string[] => {
  const terms: string[] = [];
  let before = '^';
  for (const word of skeleton.slice(0, MOST_CHARACTERS).toLowerCase().match(WORD) ?? []) {
    const isWhole = word.length === 1 || LENDER.script.test(word);
    const [head, tail] = isWhole ? [word, word] : [`${word.slice(0, 2)}-`, `-${word.slice(-2)}`];
    terms.push(head, tail, `${before}+${head}`);
    if (!isWhole && word.length > 2) terms.push(`-${word.slice(-3)}`);
    before = tail;
  }
  return distinct([...terms, `${before}+$`]);
});

const wordingIn = (sentences: readonly (Sentence | undefined)[]): string[] =>
  distinct(sentences.flatMap((sentence) => (sentence ? wordingOf(sentence) : [])));

/** What the grammar and the cues made of it. */
const formOf = remembered((sentence): string[] => [
  `place:${sentence.place}`,
  `purpose:${purposeOf(sentence) ?? 'none'}`,
  ...sentence.clauses.map(({ mood }) => `${mood}:${sentence.place === 'paragraph' ? 'prose' : 'list'}`),
  ...cuesHolding(sentence),
]);

const kindsOf = remembered(({ skeleton }): string[] => KINDS.filter((kind) => WORDS[kind].test(skeleton)));

/** A reply's ends say what it is for, and one that hands her one step is likely to hand her the others. */
export function signsOfReply(first: Sentence): Signs {
  const { opening, closing } = first.reply;
  const technical: Sentence[] = [];
  for (let at: Sentence | undefined = first; at && technical.length < MOST_SENTENCES; at = at.next)
    if (at.blocks.length > 0 || at.shows(/[ⒸⒺⒻⓀⓉ]/)) technical.push(at);
  const ends = [
    ...opening.flatMap(kindsOf).map((kind) => `opening:${kind}`),
    ...closing.flatMap(kindsOf).map((kind) => `closing:${kind}`),
  ];
  return {
    opening: wordingIn(opening),
    closing: wordingIn(closing),
    replyWording: wordingIn(technical),
    replyForm: distinct([...technical.flatMap(formOf), ...technical.flatMap(kindsOf), ...ends]),
  };
}

const BUDGETS: Record<string, number> = {
  wording: 3,
  leads: 1.5,
  neighbours: 2,
  opening: 1.5,
  closing: 1.5,
  replyWording: 3,
  replyForm: 3,
};

/** How much each of a group's signs counts. Where their number grows with the text, a long text has no more say. */
export function strengthOf(group: string, count: number): number {
  const budget = BUDGETS[group];
  return budget === undefined ? 0.5 : budget / Math.sqrt(count + 5);
}

function signsOfBlock(block: Block | undefined): string[] {
  if (!block) return [];
  const head = block.content.slice(0, MOST_CHARACTERS);
  const marks = Object.entries(BLOCK_MARKS).flatMap(([name, mark]) => (mark.test(head) ? name : []));
  return [block.holds, ...marks].map((sign) => `block:${sign}`);
}

/** Who acts is learnt for both rules together, and what is done for each. */
export function signsOfSentence(sentence: Sentence, target: Target, ground: Ground | undefined): Signs {
  const { clauses, text, skeleton, blocks, previous, next } = sentence;
  const moods = clauses.flatMap(({ text, mood }) => (target.signs.test(text) ? `target:${mood}` : []));
  const things = [...(skeleton.match(/[Ⓐ-Ⓩ]/g) ?? []), ...signsOfBlock(blocks[0])];
  if (NEEDS_PERSON.test(`${text} ${blocks[0]?.content.slice(0, MOST_CHARACTERS) ?? ''}`)) things.push('password');
  return {
    wording: wordingOf(sentence),
    leads: wordingIn(leadsOf(sentence).slice(0, 2)),
    neighbours: wordingIn([previous, next, next?.next]),
    form: distinct([...formOf(sentence), ...kindsOf(sentence), ...moods]),
    [target.id]: distinct([...things, ...kindsOf(sentence), ground ? 'deed' : 'no-deed']),
  };
}
