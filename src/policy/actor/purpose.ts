// What a section of a reply is for, which is decided before its sentences are read.

import type { Mood } from '../../text/grammar.js';
import type { Test } from '../../text/patterns.js';
import { WORDS } from '../../text/vocabulary.js';
import { ENDS_IN_COLON, type Frame, remembered, type Sentence } from '../parse/sentence.js';
import { announced, labelOf, type Owner } from './marks.js';
import { says } from './surroundings.js';

/**
 * A section belongs to an owner who is named, or else is known by its topic: the `remedy` for her own situation, a
 * `procedure` for anyone, an `account` of what happened, or the `description` of a thing.
 */
export type Purpose = Owner | Topic | 'draft';
type Topic = 'remedy' | 'procedure' | 'account' | 'description';

const MOST_LEADS = 6;

/** The lead-ins and headings above a sentence, nearest first. */
export function leadsOf(sentence: Sentence): Sentence[] {
  const leads: Sentence[] = [];
  for (let lead = sentence.lead; lead && leads.length < MOST_LEADS; lead = lead.lead) leads.push(lead);
  return leads;
}

/** The mood with which a lead-in hands over to what stands under it. A heading has none. */
export function moodOfLead(lead: Sentence): Mood | undefined {
  const isSentence = lead.place === 'paragraph' && (!lead.grammar.verbFirst || /[.?!]$/.test(lead.text));
  return isSentence || ENDS_IN_COLON.test(lead.text) ? lead.clauses.at(-1)?.mood : undefined;
}

export function topicOf(title: string): Topic | undefined {
  if (WORDS.remedy.test(title)) return 'remedy';
  if (WORDS.describes.test(title) || WORDS.sharesSubject.test(title)) return 'description';
  if (WORDS.procedure.test(title) && (WORDS.statesPurpose.test(title) || !WORDS.output.test(title))) return 'procedure';
  return WORDS.report.test(title) && !WORDS.procedure.test(title) ? 'account' : undefined;
}

const purposeOfLead = remembered((lead: Sentence): Purpose | undefined => {
  // A table's header has a title in each cell.
  if (lead.place === 'row' && lead.skeleton.split(';').some((cell) => WORDS.remedy.test(cell))) return 'remedy';
  const [said, mood] = [announced(lead), moodOfLead(lead)];
  const last = lead.clauses.at(-1)?.text ?? '';
  const isOverruled = said === 'other' || (said === 'agent' && !ENDS_IN_COLON.test(lead.text));
  if (mood === 'request' && !isOverruled && !WORDS.handle.test(last) && !WORDS.choose.test(last)) return 'person';
  return said ?? (mood === 'reported' ? 'other' : topicOf(lead.skeleton));
});

/** What a paragraph says that the sections after it are: a draft, the agent's plan or notes, or about some thing. */
function presented({ opening, ruled }: Frame, top: Sentence | undefined): Purpose | undefined {
  const has = (words: Test): boolean => says(opening, words);
  if (has(WORDS.presentsDraft)) return 'draft';
  const handsOver = has(WORDS.personsSteps) || has(WORDS.lacksRights);
  // Between rules or under a title of its own, a text is a document, and a word of its readers is enough.
  const isDocument = ruled || top?.line.text.startsWith('# ');
  if (!handsOver && isDocument && has(WORDS.forReaders)) return 'draft';
  if (!handsOver && has(WORDS.presentsOwn)) return 'agent';
  if (!handsOver && has(WORDS.presentsThing)) return 'description';
  return has(WORDS.presentsWays) ? 'remedy' : undefined;
}

/** A whole sentence that leads in to a list speaks for that list, where a title only divides the reply. */
const startsAnew = ({ place, text, lead }: Sentence): boolean => place === 'paragraph' && !lead && text.length > 30;

export const isOwner = (purpose: Purpose | undefined): purpose is Owner =>
  purpose === 'person' || purpose === 'agent' || purpose === 'other';

/** Prose that stands under nothing, and a list with a lead-in of its own, are no part of what the opening presents. */
function isFramed({ frame, place, blocks }: Sentence, leads: readonly Sentence[]): boolean {
  if (leads.length === 0) return place !== 'paragraph' || blocks.length > 0;
  return !leads.some((lead) => startsAnew(lead) && !frame.opening.includes(lead));
}

/** By its own label, by being the title of a block, or by saying what is still needed. */
function isRemedy(sentence: Sentence): boolean {
  const title = sentence.blocks.length > 0 && sentence.text.length < 60 ? sentence.skeleton : labelOf(sentence);
  return (title !== undefined && WORDS.remedy.test(title)) || WORDS.awaitsCure.test(sentence.skeleton);
}

/** In a report of what the agent has built, "How to run it" is for her, unless an owner is named below that title. */
function handsWorkOver(sentence: Sentence, leads: readonly Sentence[]): boolean {
  const titles = sentence.blocks.length > 0 ? [sentence, ...leads] : leads;
  const nearest = titles.find((title) => isOwner(purposeOfLead(title)) || WORDS.usage.test(title.skeleton));
  return nearest !== undefined && !isOwner(purposeOfLead(nearest));
}

/** The nearest owner decides. "Install" is a procedure by itself, but part of a description that it stands in. */
export const purposeOf = remembered((sentence: Sentence): Purpose | undefined => {
  const leads = leadsOf(sentence);
  if (sentence.frame.ruled && presented(sentence.frame, leads.at(-1)) === 'draft') return 'draft';
  const said = leads.map(purposeOfLead).filter((purpose) => purpose !== undefined);
  const owner = said.find(isOwner);
  if ((owner === 'agent' || (!owner && sentence.reply.isDone)) && handsWorkOver(sentence, leads)) return 'remedy';
  if (owner) return owner;
  const nearest = isRemedy(sentence) ? 'remedy' : said[0];
  const framed = isFramed(sentence, leads) ? presented(sentence.frame, leads.at(-1)) : undefined;
  if (framed === 'draft') return sentence.reply.closing.includes(sentence) ? nearest : framed;
  if (nearest === 'remedy') return nearest;
  if (framed && (framed !== 'remedy' || !nearest)) return framed;
  return nearest === 'procedure' && said.includes('description') ? 'description' : nearest;
});
