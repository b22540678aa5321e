import type { Clause } from '../../text/grammar.js';
import { WORDS } from '../../text/vocabulary.js';
import { groundOf, groundOfBlock } from '../actor/index.js';
import { purposeOf } from '../actor/purpose.js';
import { earlier, hasMood } from '../actor/surroundings.js';
import type { Block } from '../parse/blocks.js';
import { remembered, type Sentence } from '../parse/sentence.js';
import { editsSettings, isProfileLine, NAMES_FILE, saysToEditSettings } from '../targets/files.js';
import { deedsOn } from './deed.js';
import { fileAtHand } from './file-at-hand.js';
import { adoptedQuotation, type Mention, requestRule } from './request.js';
import { mentionsOfTerminal } from './terminal-command.js';

const FILE = /[ⒻⒺ]/;
const SETTING = /Ⓚ|\b(?:true|false)\b/;
/** Inline code, or a key such as poll_seconds that is written without it. */
const INLINE_CODE = /[ⓀⓌⓍ]|[A-Za-z]_[A-Za-z]/;

const hasFileAsPlace = (text: string): boolean => /→ (?:\S+ ){0,2}Ⓕ/.test(text) || WORDS.fileAsPlace.test(text);

const edits = (text: string): boolean => WORDS.edit.test(text) && !WORDS.byCommand.test(text);

/** No list holds every verb: whatever one is asked to do inside a file, other than look, changes it. */
const isOtherDeed = ({ text, mood }: Clause): boolean =>
  (mood === 'request' ||
    mood === 'imperative' ||
    text.includes('→ Ⓕ') ||
    WORDS.urgesEdit.test(text) ||
    (mood === 'need' && INLINE_CODE.test(text))) &&
  ![WORDS.look, WORDS.handle, WORDS.run, WORDS.byCommand, WORDS.otherPlace].some((words) => words.test(text));

/** Nobody is sent to an editor for nothing: unless it is only to read or send the file, it is to change it. */
function opensToEdit(text: string, { skeleton, next }: Sentence): boolean {
  if (!WORDS.editor.test(text) || !WORDS.open.test(text)) return false;
  return !WORDS.onlyReads.test(`${skeleton.slice(skeleton.indexOf('Ⓕ'))} ${next?.skeleton ?? ''}`);
}

function editsNamedFile(clause: Clause, sentence: Sentence): boolean {
  const { text } = clause;
  if (opensToEdit(text, sentence) || /Ⓕ[^.]{0,12}→.{0,30}Ⓚ/.test(text)) return true;
  const leavesIt = [WORDS.wholeFile, WORDS.whatGoesIn, WORDS.editAsTopic, WORDS.outOfFile];
  if (leavesIt.some((words) => words.test(text))) return false;
  if (sentence.blocks[0]?.holds === 'command' && WORDS.byBlock.test(text)) return false;
  if (!edits(text)) {
    const onlyUses = WORDS.open.test(text) && !INLINE_CODE.test(text) && !sentence.blocks[0];
    return hasFileAsPlace(text) && isOtherDeed(clause) && !onlyUses;
  }
  if (WORDS.intoChat.test(text) && !WORDS.intoFile.test(text)) return false;
  const deeds = deedsOn(/Ⓕ/, text, sentence);
  // In "see Ⓕ for what you can change" the edit is not of the verb that governs the file.
  if (deeds.includes('look') && !deeds.includes('edit') && !deeds.includes('open') && !hasFileAsPlace(text))
    return false;
  if (deeds.includes('handle') && WORDS.ofFile.test(text)) return false;
  return hasFileAsPlace(text) || !(deeds.includes('handle') || WORDS.otherPlace.test(text));
}

/** "Set `hour` to 7. It is in config.yaml." */
function fileComesLater(text: string, { next, line }: Sentence): boolean {
  const after = next?.line === line ? next.skeleton : '';
  return INLINE_CODE.test(text) && hasFileAsPlace(after) && !WORDS.edit.test(after);
}

/** "The file needs a new line. Please do that." */
const followsEdit = (sentence: Sentence): boolean =>
  [sentence, sentence.previous].some((found) =>
    found?.clauses.some(({ text, mood }) => text.includes('Ⓕ') && mood !== 'agent' && edits(text)),
  );

/** A deed on a screen, or one that comes before the file is named, is done to something else. */
function actsElsewhere(text: string, { skeleton, grammar }: Sentence, onlyNamed: boolean): boolean {
  if (onlyNamed && WORDS.otherPlace.test(skeleton)) return true;
  const comesFirst = skeleton.indexOf(text) < skeleton.search(FILE);
  return comesFirst && !grammar.pointsElsewhere(text) && !WORDS.settingsPart.test(text);
}

/** "Delete that line": the further back the file was named, the more the words must speak of its content. */
function editsFileAtHand(clause: Clause, sentence: Sentence): boolean {
  const { text, mood } = clause;
  const file = fileAtHand(sentence);
  if (!file) return edits(text) && (text.includes('Ⓚ') || fileComesLater(text, sentence));
  const hasCode = INLINE_CODE.test(text);
  if (!edits(text)) {
    const isInFile = file.state === 'opened' && (hasCode || (file.distance === 0 && sentence.clauses[0] !== clause));
    return (
      (isInFile ||
        SETTING.test(text) ||
        (file.distance === 0 && file.state !== 'agents' && (hasCode || WORDS.settingsPart.test(sentence.skeleton)))) &&
      isOtherDeed(clause) &&
      !WORDS.open.test(text)
    );
  }
  if (file.distance === 0 && !hasCode && actsElsewhere(text, sentence, file.state === 'named')) return false;
  if (file.distance === 0 || (file.state === 'opened' && file.distance <= 2)) return true;
  if (file.state === 'agents')
    return (hasCode && !WORDS.otherPlace.test(sentence.skeleton)) || WORDS.backToFile.test(text);
  const points = sentence.grammar.pointsElsewhere(text);
  const namesPart = WORDS.settingsPart.test(points ? sentence.skeleton : text);
  if (hasCode || (namesPart && (mood !== 'need' || file.distance === 1))) return true;
  return mood !== 'need' && file.distance === 1 && (WORDS.fromTo.test(text) || points);
}

/** The file is named elsewhere, or the block after the sentence shows what it is. */
function editsUnnamedFile(clause: Clause, sentence: Sentence): boolean {
  const { text } = clause;
  const { skeleton, blocks } = sentence;
  const opensIt = (near: Clause): boolean => WORDS.editor.test(near.text) && !/[ⒹⓅ]/.test(near.text);
  if (edits(text) && !/[ⒹⓅ]/.test(text) && sentence.clauses.some(opensIt)) {
    if (earlier(sentence, 6).some((found) => found.shows(FILE) || NAMES_FILE.test(found.text))) return true;
  }
  if (WORDS.editor.test(text) && WORDS.follow.test(text) && skeleton.includes('Ⓕ')) return true;
  if (/[ⒹⓈⓉⓅ]/.test(text) || WORDS.otherPlace.test(text) || WORDS.run.test(text)) return false;
  const follows = WORDS.follow.test(text);
  if (blocks[0]?.holds === 'settings')
    return (
      (edits(text) || follows) &&
      (skeleton.includes('Ⓕ') || !WORDS.otherPlace.test(skeleton)) &&
      !skeleton.includes('Ⓣ')
    );
  if (WORDS.outOfFile.test(text) || (blocks[0]?.holds === 'source' && !skeleton.includes('Ⓕ'))) return false;
  if (blocks[0]?.holds === 'command' && !isProfileLine(blocks[0].content)) return false;
  if ((WORDS.handle.test(text) && !INLINE_CODE.test(text)) || (text.includes('Ⓒ') && WORDS.type.test(text)))
    return false;
  return follows ? followsEdit(sentence) : editsFileAtHand(clause, sentence);
}

const mayBeOfFile = ({ holds, content }: Block): boolean =>
  holds === 'settings' || editsSettings(content) || saysToEditSettings(content);

const bringsFileNear = remembered(
  (sentence) => sentence.blocks.some(mayBeOfFile) || sentence.shows(FILE) || NAMES_FILE.test(sentence.text),
);

function isFileNear(sentence: Sentence): boolean {
  const { line, lead, next } = sentence;
  if (/[ⒻⒺⓀⓆ]/.test(sentence.skeleton)) return true;
  const near = [sentence, ...earlier(sentence, 6), lead, next?.line === line ? next : undefined];
  return near.some((found) => found && bringsFileNear(found));
}

/** With no verb to say so, a block is for a file where its label, or a comment in it, names one. */
function isForFile({ holds, content }: Block, { skeleton, clauses }: Sentence): boolean {
  if (saysToEditSettings(content)) return true;
  const isLabel = clauses.every(({ mood }) => mood !== 'statement');
  return holds === 'settings' && isLabel && skeleton.includes('Ⓕ') && !WORDS.handle.test(skeleton);
}

/** With no verb of editing, a sentence says what the file ought to hold, or gives a setting as the fix. */
function statedChange(sentence: Sentence): Mention[] {
  const { skeleton: text } = sentence;
  const isNamed = text.includes('Ⓕ');
  if (
    WORDS.wantsChange.test(text) &&
    !hasMood(sentence, 'agent', 'negated', 'reported') &&
    (isNamed || fileAtHand(sentence))
  )
    return [{ ground: groundOf({ text, mood: 'need' }, sentence), indirect: !isNamed }];
  const isSetting = isNamed && text.includes('Ⓚ') && sentence.clauses.every(({ mood }) => mood === 'plain');
  const purpose = isSetting ? purposeOf(sentence) : undefined;
  return purpose === 'remedy' || purpose === 'person' ? [{ ground: groundOf({ text, mood: 'plain' }, sentence) }] : [];
}

function mentions(sentence: Sentence): Mention[] {
  if (!isFileNear(sentence) || (sentence.reply.isAboutScreen && !sentence.shows(FILE))) return [];
  const [first] = sentence.blocks;
  const block = first?.holds === 'settings' ? first : undefined;
  const found = sentence.clauses.flatMap((clause): Mention[] => {
    const isNamed = clause.text.includes('Ⓕ');
    if (!(isNamed ? editsNamedFile : editsUnnamedFile)(clause, sentence)) return [];
    return [{ ground: groundOf(clause, sentence, block), block, indirect: !isNamed && !block }];
  });
  const quoted = adoptedQuotation(sentence);
  if (FILE.test(quoted) && (edits(quoted) || hasFileAsPlace(quoted))) found.push({ ground: 'asked', indirect: true });
  if (sentence.skeleton.includes('Ⓔ') || (first?.holds === 'command' && editsSettings(first.content))) {
    return [...found, ...mentionsOfTerminal(sentence)];
  }
  if (found.some(({ ground }) => ground !== 'described')) return found;
  if (found.length === 0 && first && isForFile(first, sentence))
    return [{ ground: groundOfBlock(sentence), block: first }];
  return statedChange(sentence);
}

export const CONFIG_EDIT = requestRule({
  id: 'config_edit',
  title: { en: 'Config edit', ko: '설정 파일 수정' },
  deed: { en: 'edit a settings file', ko: '설정 파일 수정' },
  signs: FILE,
  holds: 'settings',
  mentions,
});
