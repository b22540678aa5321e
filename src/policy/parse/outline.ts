import { LETTERS } from '../../text/languages/index.js';
import { EMOJI, joined } from '../../text/patterns.js';
import { sentenceSpans } from '../../text/sentences.js';
import { WORDS } from '../../text/vocabulary.js';
import type { Phrases } from '../targets/skeleton.js';
import type { Block } from './blocks.js';
import { Leads } from './leads.js';
import { type Line, linesOf } from './line-scan.js';
import { type Place, Reply, Sentence } from './sentence.js';

const MARKS =
  /^([ \t]*)(>[> ]*)?(?:(#{1,6} |[■▶◆] ?)|(\d{1,3}\\?[.)] |\*\*\d\d?[.)]\*\* |[가나다라마][.)] |[①-⑳] ?|\d\uFE0F?\u20E3 ?|\d[．、])|([-*+•◦▪→] |[・□]))?/;
const BOLD_LINE = new RegExp(
  joined`^[^\w${LETTERS}*]{0,4}(?:\*\*[^*]+\*\*(?: \*?\([^)]*\)\*?| ?${EMOJI})?|\*[^*.]+\*|【[^】]+】\
    |\[[^\]]+\])[:：]?\s*$`,
);
const STEP_LABEL = /^\W{0,4}(?:[①-⑳]|(?:\d\d?|[A-D가나다라])[.)]\*)|^\*\*(?:\d\d?|[A-D])[.)] /;
const EMOJI_BULLET = /^\s*[✅✔✓☑❌⬜☐⏳]\uFE0F? (?!\*\*[^*]+\*\*:?\s*$).*[^:：]$/;
const RULE = /^\s*(?:-{3,}|\*{3,}|_{3,}|─{3,})\s*$/;
/** Below every heading that is marked with #. */
const BOLD_LEVEL = 8;

// Tool calls, their results and reasoning leak into replies.
const CALL_TAG = joined`(?:\w+:)?(?:tool_?(?:call|use|code|result|response)s?|function(?:_calls?|_results?)?|invoke\
  |think(?:ing)?)\b`;
const OPENS_MARKUP = new RegExp(String.raw`(?<!\x60)[<[]${CALL_TAG}[^<>\n]{0,200}[>\]]`, 'i');
const CLOSES_MARKUP = new RegExp(`[<[]/${CALL_TAG}`, 'i');
const CALL_LINE = /^\W{0,3}(?:tool[ _]call|to=functions)|^[\s{]*"\w+" ?: ?["{[]|<\|\w+\|>/i;

/** In a Korean report a box heads the list under it. Elsewhere it is an item to tick off. */
const BOX_OVER_LIST = /^□[^\n]*\n[ \t]*(?:[-○◦]|\d[.)]) /;

function placeOf(text: string, onwards: string): { place: Place; depth: number; from: number } {
  const [marks = '', indent = '', quote, heading, number, bullet] = MARKS.exec(text) ?? [];
  const at = (place: Place, depth = indent.length): ReturnType<typeof placeOf> => ({
    place,
    depth,
    from: marks.length,
  });
  if (quote) return at('quote');
  if (text[marks.length] === '|') return at('row');
  if (bullet === '□' && BOX_OVER_LIST.test(onwards)) return at('heading', BOLD_LEVEL);
  if (heading) return at('heading', heading.length);
  if (!number && !bullet && BOLD_LINE.test(text)) return at('heading', BOLD_LEVEL + Number(!text.includes('**')));
  if (number || [STEP_LABEL, WORDS.stepLabel].some((label) => label.test(text.slice(marks.length)))) return at('step');
  // Bullets belong to the numbered step above them, even where they are not indented.
  if (bullet || EMOJI_BULLET.test(text)) return at('bullet', indent.length + 0.5);
  return at('paragraph');
}

const LONGEST_BROKEN_LINE = 400;

const breaksOff = ({ text }: Line): boolean =>
  text.length < LONGEST_BROKEN_LINE && !text.startsWith('#') && WORDS.breaksOff.test(text.trimEnd().slice(-4));

/** Some models break a line in mid-sentence. The space takes the break's place, so offsets hold. */
function withSentencesWhole(lines: readonly Line[]): Line[] {
  const whole: Line[] = [];
  for (const line of lines) {
    const last = whole.at(-1);
    const isProse = line.text.trim() !== '' && MARKS.exec(line.text)?.[0].trim() === '';
    if (last && isProse && breaksOff(last))
      whole[whole.length - 1] = { ...last, text: `${last.text} ${line.text}`, end: line.end };
    else whole.push(line);
  }
  return whole;
}

/** The lines of the text with its blocks cut out. */
function proseLines(text: string, blocks: readonly Block[]): (Line | Block)[] {
  const parts: (Line | Block)[] = [];
  let from = 0;
  for (const block of [...blocks, undefined]) {
    const lines = withSentencesWhole(linesOf(text.slice(from, block?.start), from));
    for (const [index, line] of lines.entries()) {
      const touchesBlock = (index === 0 && from > 0) || (block && index === lines.length - 1);
      if (!touchesBlock || /[^\s>*\d.)-]/.test(line.text)) parts.push(line);
    }
    if (block) parts.push(block);
    from = block?.end ?? 0;
  }
  return parts;
}

/** The sentences of a reply, each linked to its neighbours, its lead-in and the blocks that follow it. */
export function outline(text: string, blocks: readonly Block[], phrases: Phrases): Sentence[] {
  const [reply, leads] = [new Reply(text, phrases), new Leads()];
  // An empty first sentence holds any block that opens the reply.
  let last = new Sentence(0, 0, 'paragraph', { text: '', start: 0, end: 0 }, reply, leads.frame);
  const sentences = [last];
  const mayLeak = /[<[]|": ?["{[]|tool[ _]call|to=functions/i.test(text);
  let inMarkup = false;
  for (const line of proseLines(text, blocks)) {
    if ('form' in line) {
      last.blocks.push(line);
      leads.block();
    } else if (line.text.trim() === '') leads.blank();
    else if (RULE.test(line.text)) leads.rule();
    else {
      const { place: written, depth, from } = placeOf(line.text, text.slice(line.start, line.end + 10));
      inMarkup ||= mayLeak && OPENS_MARKUP.test(line.text);
      const place = inMarkup || (mayLeak && CALL_LINE.test(line.text)) ? 'markup' : written;
      inMarkup &&= !CLOSES_MARKUP.test(line.text);
      const [lead, first, offset] = [leads.leadOf(place, depth), sentences.length, line.start + from];
      for (const { start, end } of sentenceSpans(line.text.slice(from))) {
        const sentence = new Sentence(offset + start, offset + end, place, line, reply, leads.frame);
        [sentence.lead, sentence.previous, last.next] = [lead, last, sentence];
        sentences.push(sentence);
        last = sentence;
      }
      leads.passed(sentences.slice(first), depth);
    }
  }
  reply.opening = sentences.slice(1, 3);
  reply.closing = sentences.slice(-3).filter(({ line, place }) => line === last.line && place === 'paragraph');
  return sentences;
}
