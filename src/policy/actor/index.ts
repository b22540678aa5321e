import type { Clause } from '../../text/grammar.js';
import { LETTERS } from '../../text/languages/index.js';
import { joined } from '../../text/patterns.js';
import { WORDS } from '../../text/vocabulary.js';
import type { Block } from '../parse/blocks.js';
import { ENDS_IN_COLON, remembered, type Sentence } from '../parse/sentence.js';
import { type Case, isOrder } from './case.js';
import { CUES_AROUND } from './cues-around.js';
import { CUES_OF_BLOCK, CUES_WITHIN } from './cues-within.js';
import { announced, ownerByMark } from './marks.js';
import { moodOfLead, type Purpose, purposeOf } from './purpose.js';
import { approvesByCommand, earlier, following, hasMood, isGoverned, isListed, runsOn, says } from './surroundings.js';

/** Why a thing is, or is not, the person's to do. */
export type Ground =
  | ('asked' | 'step' | 'advised' | 'implied')
  | ('agent' | 'negated' | 'reported' | 'described')
  | ('doubted' | 'unclear' | 'unread');

export const isPersons = (ground: Ground | undefined): boolean =>
  ground === 'asked' || ground === 'step' || ground === 'advised' || ground === 'implied';

/** Cues that weigh this much, one way or the other, decide. Anything between is left for review. */
const DECISIVE = 2;
const CUES = Object.entries({ ...CUES_WITHIN, ...CUES_AROUND });
const CUES_WITH_BLOCK = [...CUES, ...Object.entries(CUES_OF_BLOCK)];

function cuesOf({ text, mood }: Clause, sentence: Sentence, block: Block | undefined): typeof CUES {
  const [isOpen, purpose] = [mood === 'plain' || mood === 'statement', purposeOf(sentence)];
  const found: Case = { text, mood, sentence, skeleton: sentence.skeleton, isOpen, purpose, block };
  return (block ? CUES_WITH_BLOCK : CUES).filter(([, [, holds]]) => holds(found));
}

/** The names of those that hold for any of its clauses. */
export const cuesHolding = (sentence: Sentence): string[] =>
  sentence.clauses.flatMap((clause) => cuesOf(clause, sentence, sentence.blocks[0]).map(([name]) => name));

/** "Please do as they say" makes a request of someone else's instructions. */
export const adopts = (sentence: Sentence): boolean =>
  WORDS.follow.test(sentence.skeleton) &&
  sentence.clauses.at(-1)?.mood !== 'negated' &&
  sentence.clauses.some(({ text, mood }) => (mood === 'request' || mood === 'imperative') && WORDS.follow.test(text));

const reportedOrAdopted = (sentence: Sentence): Ground =>
  [sentence, sentence.lead, ...following(sentence)].some((near) => near && adopts(near)) ? 'step' : 'reported';

const wavedOff = (sentence: Sentence): boolean =>
  following(sentence).some(({ skeleton }) => WORDS.waves.test(skeleton));

const isLeftToHer = (sentence: Sentence): boolean =>
  [WORDS.ownHand, WORDS.lacksRights].some((words) => says([sentence, sentence.next], words));

const CALLOUT = /^[> ]*(?:\*\*|\[!|[^\s:]{2,9}: |[\u2139\u2600-\u27BF\uD83C-\uD83E])/;

const isInCallout = (sentence: Sentence): boolean =>
  CALLOUT.test(sentence.line.text) ||
  earlier(sentence, 4).some(
    ({ place, line, lead }) => place === 'quote' && lead === sentence.lead && /^[> ]*\[!/.test(line.text),
  );

/** A quotation holds someone else's words, unless the agent uses the form for a tip or for its own instructions. */
function isQuoted(sentence: Sentence, purpose: Purpose | undefined): boolean {
  const { place, lead } = sentence;
  if (place !== 'quote') return false;
  if (wavedOff(sentence)) return true;
  if (purpose === 'person' || !lead || lead.place === 'heading' || isInCallout(sentence)) return false;
  if (WORDS.lacksRights.test(lead.skeleton)) return false;
  return !(ENDS_IN_COLON.test(lead.text) && WORDS.howTo.test(lead.skeleton));
}

const PERSONS_LABEL = new RegExp(joined`^[^\w${LETTERS}]*([^:：;]{1,24}?) ?[:：;]`);

/** After "You:" or "본인:", a clause with no subject is the person's whatever its form. */
function isLabelledPersons({ text }: Clause, { skeleton }: Sentence): boolean {
  const label = PERSONS_LABEL.exec(skeleton)?.[1];
  if (label === undefined || WORDS.ownSubject.test(text)) return false;
  return WORDS.personsTag.test(label);
}

/** In "Before you leave: Ⓒ" the statement is only a label, and nothing is said of the command. */
const labelsCommand = ({ text, mood }: Clause): boolean =>
  mood === 'statement' && /(?::|^) ?[ⒸⒺ](?: so .*|[.!]?)$/.test(text);

/** "Setting up mail" as a title is not the agent at work, and in a table of fixes one cell says nothing of the next. */
function isNoDeed({ text, mood }: Clause, sentence: Sentence, block: Block | undefined): boolean {
  if (sentence.place === 'heading') return block !== undefined && /^\w+ing /.test(text);
  const isOfOtherCell = ['agent', 'statement', 'negated'].includes(mood) && /^[^ⒸⒺⒻ]+; *[ⒸⒺ]/.test(text);
  return sentence.place === 'row' && isOfOtherCell && ['remedy', 'person'].includes(purposeOf(sentence) ?? '');
}

/** Who is to do what a clause says: by its own grammar where that tells, or else by the weight of the cues. */
export function groundOf(clause: Clause, sentence: Sentence, block?: Block): Ground {
  const mood = labelsCommand(clause) || isNoDeed(clause, sentence, block) ? 'plain' : clause.mood;
  if (sentence.place === 'markup') return 'agent';
  if (mood === 'negated') return mood;
  if (mood === 'reported') return reportedOrAdopted(sentence);
  if (isLabelledPersons(clause, sentence)) return 'step';
  if (mood === 'agent') return WORDS.wouldDo.test(clause.text) && isLeftToHer(sentence) ? 'advised' : mood;
  if (mood === 'statement' && !block && !/[ⒸⒺ]/.test(clause.text)) return 'described';
  const purpose = purposeOf(sentence);
  const isOthers = purpose === 'draft' || (purpose === 'other' && (mood === 'plain' || isGoverned(sentence)));
  if (isOthers || isQuoted(sentence, purpose) || ownerByMark(sentence) === 'other') return reportedOrAdopted(sentence);
  if (mood === 'request')
    return purpose === 'description' && isListed(sentence) && WORDS.mayDo.test(clause.text) ? 'described' : 'asked';
  if (
    mood === 'plain' &&
    sentence.lead &&
    moodOfLead(sentence.lead) === 'negated' &&
    ENDS_IN_COLON.test(sentence.lead.text)
  )
    return 'negated';

  const weight = cuesOf({ text: clause.text, mood }, sentence, block).reduce((sum, [, [each]]) => sum + each, 0);
  if (weight >= DECISIVE) return mood === 'imperative' ? 'asked' : sentence.place === 'paragraph' ? 'advised' : 'step';
  if (weight > -DECISIVE) return mood === 'statement' && !block ? 'described' : 'unclear';
  return mood === 'statement' ? 'described' : 'agent';
}

/** In "I'll copy them with the command below. Just sit back." the last sentence is not the one that leads in. */
function introducer(last: Sentence): Sentence {
  if (last.next && runsOn(last)) return last.next;
  if (ENDS_IN_COLON.test(last.text) || WORDS.pointsDown.test(last.skeleton)) return last;
  const before = earlier(last, 2).filter(({ line }) => line === last.line);
  const asks = (near: Sentence): boolean => hasMood(near, 'request') && isOrder(near);
  return before.find(({ skeleton }) => WORDS.pointsDown.test(skeleton)) ?? [last, ...before].find(asks) ?? last;
}

/** "Send this to IT" and "please approve" are no request to use a block, but "Send a test:" says what it is for. */
function onlyAnswers({ text, mood }: Clause, sentence: Sentence): boolean {
  if (mood !== 'request' && mood !== 'imperative' && mood !== 'need') return false;
  if (!WORDS.answer.test(text) || WORDS.wantsOutput.test(sentence.skeleton)) return false;
  const namesPurpose = ENDS_IN_COLON.test(sentence.text) && WORDS.namesPurpose.test(text);
  return !namesPurpose && !approvesByCommand(sentence) && !WORDS.run.test(text) && !text.includes('Ⓣ');
}

/** "Then I'm in" and "I lack the rights" have the agent for a subject, yet promise nothing. */
const isAgentsState = ({ text, mood }: Clause): boolean =>
  mood === 'agent' && (WORDS.agentsState.test(text) || WORDS.lacksRights.test(text));

/** Who is to use the block that this sentence leads in to, where no verb says what to do with it. */
export const groundOfBlock = remembered((leadIn: Sentence): Ground => {
  const [sentence, block] = [introducer(leadIn), leadIn.blocks[0]];
  const said = announced(sentence);
  if (said === 'other' || (wavedOff(sentence) && purposeOf(sentence) !== 'remedy')) return reportedOrAdopted(sentence);
  const last = sentence.clauses.findLast(({ mood }) => mood !== 'statement' && mood !== 'plain');
  // In "Plug it in, tap Allow, and then:" the tap is one step among others.
  const isAmongSteps =
    ENDS_IN_COLON.test(sentence.text) &&
    sentence.clauses.some((clause) => clause.mood === 'imperative' && !onlyAnswers(clause, sentence));
  const isAside = last !== undefined && !isAmongSteps && onlyAnswers(last, sentence);
  if (isAside && said === undefined) return 'unclear';
  const speaksOfBlock = last && !isAside && !isAgentsState(last) && !(last.mood === 'agent' && said === 'person');
  return groundOf(speaksOfBlock ? last : { text: sentence.skeleton, mood: 'plain' }, sentence, block);
});
