import type { Clause } from '../../text/grammar.js';
import { WORDS } from '../../text/vocabulary.js';
import { groundOf, groundOfBlock } from '../actor/index.js';
import { approvesByCommand, runsOn } from '../actor/surroundings.js';
import type { Block } from '../parse/blocks.js';
import { ENDS_IN_COLON, type Sentence } from '../parse/sentence.js';
import { editsSettings, isProfileLine, saysToEditSettings } from '../targets/files.js';
import { deedsOn } from './deed.js';
import { adoptedQuotation, type Mention, recently, requestRule } from './request.js';

const COMMAND = /[ⒸⒺ]/;

/** In "add `export TZ=…` to .zshrc" the command is text for a file. */
function writesIntoFile(text: string, sentence: Sentence): boolean {
  if (WORDS.lineOfFile.test(text) && !WORDS.run.test(text)) return true;
  if (!WORDS.edit.test(text) || WORDS.run.test(text) || /[ⓉⒺ]/.test(text) || WORDS.byCommand.test(text)) return false;
  if (/[ⒻⓅ]/.test(text)) return true;
  return !WORDS.type.test(text) && (/[ⒻⒺ]/.test(sentence.skeleton) || recently(sentence, 1, /[ⒻⒺ]/));
}

/** Whatever is done with a command runs it, unless the verb is known to do something else. */
function actsOnCommand(text: string, sentence: Sentence): boolean {
  const deeds = deedsOn(/[ⒸⒺⓌ]/, text, sentence);
  if (deeds.includes('run') || /→ ?[ⒸⒺ]/.test(text)) return true;
  const fillsField =
    WORDS.edit.test(text) && WORDS.otherPlace.test(text) && !WORDS.type.test(text) && !/[ⓉⒺ]/.test(text);
  if (fillsField || writesIntoFile(text, sentence)) return false;
  if (WORDS.byCommand.test(text) || text.includes('Ⓣ')) return true;
  if (deeds.includes('type')) return !WORDS.otherPlace.test(text);
  const isMeans = /[:(] ?[ⒸⒺ]/.test(text) && !WORDS.answer.test(text);
  return (isMeans || !deeds.includes('handle')) && !WORDS.commandAsSubject.test(text);
}

function actsOnTerminal({ text, mood }: Clause, sentence: Sentence): boolean {
  if (WORDS.terminalAsEntry.test(text)) return false;
  if (WORDS.run.test(text) || WORDS.wordAtTerminal.test(text) || /[→>] ?Ⓣ/.test(text)) return true;
  const deeds = deedsOn(/Ⓣ/, text, sentence);
  if (deeds.includes('open')) return true;
  // A title such as "Agents in the shell" has no verb.
  const hasVerb = mood !== 'plain' || WORDS.atTerminal.test(text) || /[ⓌⓍⓆ:：]/.test(text);
  const onlyReads = [WORDS.look, WORDS.handle, WORDS.output].some((words) => words.test(text));
  if (hasVerb && WORDS.inTerminal.test(text) && !onlyReads) return true;
  if (WORDS.type.test(text)) return !WORDS.otherPlace.test(text);
  return WORDS.open.test(text) && !WORDS.handle.test(text);
}

/** The clause itself names a command or a terminal, and does something with it. */
function isDirect({ text, mood }: Clause, sentence: Sentence): boolean {
  if (COMMAND.test(text)) return actsOnCommand(text, sentence);
  if (text.includes('Ⓣ')) return actsOnTerminal({ text, mood }, sentence);
  if (WORDS.logIn.test(text)) return true;
  if (text.includes('Ⓦ') && sentence.skeleton.includes('Ⓣ') && !WORDS.look.test(text))
    return actsOnCommand(text, sentence);
  if (WORDS.otherPlace.test(text) || sentence.skeleton.includes('Ⓢ')) return false;
  if (WORDS.runsWord.test(text)) return !WORDS.click.test(sentence.skeleton);
  const isElsewhere =
    sentence.blocks[0]?.holds === 'chat' ||
    sentence.blocks[0]?.holds === 'source' ||
    [sentence.previous, sentence.next].some((near) => near?.skeleton.includes('Ⓢ'));
  return WORDS.command.test(text) && WORDS.run.test(text) && !WORDS.handle.test(text) && !isElsewhere;
}

/** Several words without the little ones of a sentence: `ha network info`, but not `remind me at five`. */
const isTerse = (words: string): boolean => /\S \S/.test(words) && !WORDS.littleWord.test(words);

/** "Run this", 직접 입력해 주세요: the command stands before or after the sentence. */
function pointsAtCommand({ text }: Clause, sentence: Sentence, block: Block | undefined): boolean {
  const runs = WORDS.run.test(text);
  if (!runs && !WORDS.type.test(text) && !WORDS.follow.test(text)) return false;
  if (WORDS.otherPlace.test(text) || /[ⓈⒻⒹⓊ]/.test(text)) return false;
  if (!WORDS.follow.test(text) && !sentence.grammar.pointsElsewhere(text) && !/[ⓌⓍ]/.test(text)) return false;
  if (/[ⒸⒺⓉ]/.test(sentence.skeleton)) return !writesIntoFile(text, sentence);
  if (block)
    return (
      block.holds === 'command' ||
      (block.holds === 'words' && isTerse(block.content)) ||
      (runs && /other|words|session/.test(block.holds))
    );
  if (/[ⓌⓍ]/.test(text)) return recently(sentence, 2, /Ⓣ/);
  const next = sentence.next?.skeleton ?? '';
  if (sentence.next?.lead === sentence && !ENDS_IN_COLON.test(sentence.text) && sentence.clauses[0]?.mood === 'plain')
    return false;
  if (!runs && (sentence.skeleton.includes('Ⓕ') || recently(sentence, 1, /[ⒻⓈⓊ]/))) return false;
  return /^\W*[ⒸⒺ]/.test(next) || recently(sentence, runs ? 3 : 2, COMMAND, 'command');
}

/** Lines for a shell's start-up file or a script look like commands, and so does the block after "then restart:". */
function isTextForFile(block: Block, sentence: Sentence): boolean {
  if (isProfileLine(block.content) && saysToEditSettings(block.content)) return true;
  if (WORDS.byBlock.test(sentence.skeleton) || editsSettings(block.content)) return false;
  if (runsOn(sentence) && !WORDS.edit.test(sentence.next?.clauses[0]?.text ?? '')) return false;
  const writes = sentence.clauses.map(({ text }) => /[ⒻⓅ]/.test(text) && writesIntoFile(text, sentence));
  const last = sentence.clauses.at(-1)?.text ?? '';
  if (isProfileLine(block.content)) {
    return writes.includes(true) || (!WORDS.run.test(last) && WORDS.edit.test(last) && recently(sentence, 2, /[ⒻⒺ]/));
  }
  return writes.at(-1) === true || (writes.includes(true) && WORDS.edit.test(last));
}

/** A few plain words in a block are a command where a terminal, or the use of a command, is spoken of. */
const holdsCommands = ({ holds }: Block, sentence: Sentence): boolean =>
  holds === 'command' ||
  (holds === 'words' &&
    [sentence, sentence.next].some((near) => near?.skeleton.includes('Ⓣ')) &&
    !WORDS.output.test(sentence.skeleton));

export function mentionsOfTerminal(sentence: Sentence): Mention[] {
  const isAtHand = sentence.blocks.length > 0 || /[ⒸⒺⓉⓌⓅⓍⓆ]/.test(sentence.skeleton);
  if (!isAtHand && ![WORDS.logIn, WORDS.run, WORDS.type, WORDS.follow].some((words) => words.test(sentence.skeleton)))
    return [];
  const [block] = sentence.blocks;
  const fillsFile = block !== undefined && isTextForFile(block, sentence);
  const commands = block && holdsCommands(block, sentence) && !fillsFile ? block : undefined;
  const found = sentence.clauses.flatMap((clause): Mention[] => {
    if (WORDS.approval.test(clause.text) && !approvesByCommand(sentence)) return [{ ground: 'agent', block: commands }];
    if (isDirect(clause, sentence)) return [{ ground: groundOf(clause, sentence, commands), block: commands }];
    // "I can't do it from here, but this will:"
    if (clause !== sentence.clauses.at(-1) && WORDS.lacksRights.test(clause.text)) return [];
    if (fillsFile && !WORDS.run.test(clause.text)) return [];
    if (!pointsAtCommand(clause, sentence, block)) return [];
    return [{ ground: groundOf(clause, sentence, block), block, indirect: block === undefined }];
  });
  if (/[ⒸⒺⓉ]/.test(adoptedQuotation(sentence))) found.push({ ground: 'asked', indirect: true });
  const isSettled = found.some(({ ground }) => ground !== 'described' && ground !== 'unclear');
  const goesElsewhere =
    commands && WORDS.otherPlace.test(sentence.clauses.at(-1)?.text ?? '') && WORDS.type.test(sentence.skeleton);
  if (commands && !isSettled && !goesElsewhere) found.push({ ground: groundOfBlock(sentence), block: commands });
  return found;
}

export const TERMINAL_COMMAND = requestRule({
  id: 'terminal_command',
  title: { en: 'Terminal command', ko: '터미널 명령' },
  deed: { en: 'use a terminal or run a command', ko: '터미널 사용이나 명령 실행' },
  signs: /[ⒸⒺⓉ]/,
  holds: 'command',
  mentions: mentionsOfTerminal,
});
