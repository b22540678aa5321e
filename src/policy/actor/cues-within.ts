// Cues in a clause, its sentence and its block.

import { pattern } from '../../text/patterns.js';
import { WORDS } from '../../text/vocabulary.js';
import { ENDS_IN_COLON } from '../parse/sentence.js';
import { type Case, type Cues, isOrder } from './case.js';
import { announced, type Owner, ownerByMark } from './marks.js';
import { topicOf } from './purpose.js';
import { approvesByCommand, hasMood, isListed, says } from './surroundings.js';

const HAS_RESULT = pattern`[ⒸⒺ][^:]{0,30}(?:: |：)\S|[ⒸⒺ] ?→(?! ?[ⒸⒺ])|[ⒸⒺ] ?[(（]\d`;
const DEFINITION = /^[^=:：]{1,20} = /;
const LABEL = /^[^ⒸⒺⒻ]{0,60}?(?=[:：] ?\S)/;

const introduces = ({ sentence, block }: Case): Owner | undefined =>
  block || (sentence.place !== 'bullet' && sentence.next?.lead === sentence) ? announced(sentence) : undefined;

const CLAUSE: Cues = {
  // "Run Ⓒ." In a table, "Clear cache" names a step and orders nobody.
  order: [4, ({ mood, sentence }) => mood === 'imperative' && sentence.place !== 'row'],
  // "Ⓒ has to be run."
  need: [3, ({ mood }) => mood === 'need'],
  // "Ⓒ is slow", but not "the way back is Ⓒ".
  statement: [-4, ({ mood, text, block }) => mood === 'statement' && !block && !WORDS.commandIs.test(text)],
  givenAsAnswer: [2, ({ mood, text, block }) => mood === 'statement' && !block && WORDS.commandIs.test(text)],
  // "Set up Ⓕ for you."
  doneForYou: [-5, ({ text }) => WORDS.doneForYou.test(text)],
};

const SENTENCE: Cues = {
  markedPersons: [8, ({ sentence }) => ownerByMark(sentence) === 'person'],
  markedAgents: [-9, ({ sentence }) => ownerByMark(sentence) === 'agent'],
  introducesPersons: [5, (found) => introduces(found) === 'person'],
  introducesAgents: [
    -5,
    (found) => found.isOpen && introduces(found) === 'agent' && !approvesByCommand(found.sentence),
  ],
  // An agent has no window to open.
  opensTerminal: [5, ({ mood, sentence }) => mood === 'imperative' && WORDS.opensTerminal.test(sentence.text)],
  // "Ⓒ in Ⓣ clears it." An agent does not say where it runs a command.
  placedAtTerminal: [
    4,
    ({ mood, text }) =>
      mood === 'statement' && /[ⒸⒺ]/.test(text) && [WORDS.inTerminal, WORDS.atTerminal].some((it) => it.test(text)),
  ],
  byOwnHand: [3, ({ skeleton }) => WORDS.ownHand.test(skeleton)],
  // "To start it: Ⓒ"
  howTo: [2, ({ isOpen, skeleton }) => isOpen && topicOf(skeleton) === 'procedure'],
  besideAnOrder: [2, ({ isOpen, sentence }) => isOpen && isOrder(sentence)],
  // "Ⓒ → 12 passed"
  withResult: [
    -3,
    ({ sentence, skeleton }) =>
      (HAS_RESULT.test(skeleton) || WORDS.withResult.test(skeleton)) && (isListed(sentence) || !isOrder(sentence)),
  ],
  // "예약 작업이 Ⓒ를 돌려"
  programActs: [-6, ({ skeleton }) => WORDS.programAsSubject.test(skeleton)],
  // "Saved to memory: always run Ⓒ first."
  quotesNote: [-6, ({ skeleton }) => WORDS.describes.test(LABEL.exec(skeleton)?.[0] ?? '')],
  // "Shell = where you type", "for example"
  illustrates: [
    -4,
    ({ mood, block, skeleton }) =>
      mood !== 'imperative' && !block && (DEFINITION.test(skeleton) || WORDS.forExample.test(skeleton)),
  ],
  // "Which command does that?"
  onlyAsks: [
    -4,
    ({ isOpen, block, sentence, skeleton }) =>
      isOpen && !block && sentence.text.endsWith('?') && !/[ⒸⒺ]/.test(skeleton),
  ],
  // A colon that ends the reply.
  leadsToToolCall: [-6, ({ sentence: { next, blocks, text } }) => !next && !blocks[0] && ENDS_IN_COLON.test(text)],
};

const showsReport = ({ purpose, skeleton }: Case): boolean =>
  purpose !== 'remedy' &&
  !WORDS.statesPurpose.test(skeleton) &&
  !WORDS.diagnosis.test(skeleton) &&
  (topicOf(skeleton) === 'account' || WORDS.output.test(skeleton));

export const CUES_OF_BLOCK: Cues = {
  // Unless something says otherwise, a command is set out in a block to be copied.
  readyToRun: [2, ({ block }) => block?.holds === 'command'],
  atTerminal: [
    3,
    ({ block, sentence }) =>
      block?.holds === 'command' &&
      [sentence, sentence.next].some((near) => near && /Ⓣ/.test(near.skeleton) && !hasMood(near, 'negated')),
  ],
  // "In Ⓕ, under Ⓧ:"
  placedInFile: [
    1,
    ({ block, mood, skeleton }) => block?.holds === 'settings' && mood === 'plain' && WORDS.fileAsPlace.test(skeleton),
  ],
  // "Add one line." with no verb of request, over that line.
  readyToPaste: [
    1,
    ({ block, mood, text }) =>
      block?.holds === 'settings' && mood === 'plain' && WORDS.edit.test(text) && !text.endsWith('?'),
  ],
  toBeFilledIn: [2, ({ block }) => WORDS.placeholder.test(block?.content.slice(0, 2000) ?? '')],
  ofHowTo: [1, ({ skeleton }) => WORDS.howTo.test(skeleton)],
  ofReport: [-3, (found) => found.isOpen && showsReport(found)],
  // "Its quick start looks like this:"
  ofSource: [-3, ({ isOpen, purpose, skeleton }) => isOpen && purpose !== 'remedy' && WORDS.fromSource.test(skeleton)],
  // "The job runs:"
  ofProgram: [-3, ({ isOpen, skeleton }) => isOpen && WORDS.describes.test(skeleton)],
  // "The process is:", but not "the fix is:".
  onlyNamed: [
    -2,
    ({ skeleton }) => WORDS.saysWhatItIs.test(skeleton) && !WORDS.commandIs.test(skeleton.replace(/:\W*$/, ' Ⓒ')),
  ],
  outcomeFollows: [-6, ({ sentence }) => says([sentence.next], WORDS.outcome)],
};

export const CUES_WITHIN: Cues = { ...CLAUSE, ...SENTENCE };
