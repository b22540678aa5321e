// Owners that a line names in so many words: in a title, a label, a tag or a tick.

import { LETTERS } from '../../text/languages/index.js';
import { joined } from '../../text/patterns.js';
import { WORDS } from '../../text/vocabulary.js';
import { ENDS_IN_COLON, isBareTitle, remembered, type Sentence } from '../parse/sentence.js';

export type Owner = 'person' | 'agent' | 'other';

/** The files in which Hermes and OpenClaw write to themselves. */
const OWN_NOTES = /\b(?:MEMORY|AGENTS|SOUL|TOOLS|HEARTBEAT|SKILL|USER)\.md|\bmemory\//;

const TAG = new RegExp(
  joined`(?:[(（;—–→]| -) *([^(（;—–→)）:.,]{1,24}?) ?(?=[^\w${LETTERS} 'Ⓐ-Ⓩ]|$)|^\W*([^:：\])]{1,12}?) ?[:：\])]`,
  'gi',
);

/** "(on me)", "you: …", or a table's cell that names an owner. */
function ownerByTag(skeleton: string): Owner | undefined {
  const tags = [...skeleton.matchAll(TAG)].map(([, after, before]) => after ?? before ?? '');
  if (tags.some((tag) => WORDS.personsTag.test(tag))) return 'person';
  return tags.some((tag) => WORDS.agentsTag.test(tag)) ? 'agent' : undefined;
}

/** Whose steps a heading or lead-in announces in so many words. */
export const announced = remembered(({ skeleton, place, text }: Sentence): Owner | undefined => {
  // All of a heading, or its first part, may be a tag: "Mine, tonight".
  const tagged =
    place === 'row' ? undefined : ownerByTag(place === 'heading' ? skeleton.replace(/,|$/, ':') : skeleton);
  const isEmpty = WORDS.none.test(skeleton);
  if (!isEmpty && (tagged === 'person' || WORDS.personsSteps.test(skeleton))) return 'person';
  if (WORDS.othersWords.test(skeleton)) return 'other';
  const isTitle = (place === 'heading' || ENDS_IN_COLON.test(text) || isBareTitle(text)) && text.length < 60;
  if (isTitle && WORDS.firstPerson.test(skeleton) && !WORDS.advises.test(skeleton) && !WORDS.lacksRights.test(skeleton))
    return 'agent';
  return tagged === 'agent' || WORDS.agentsSteps.test(skeleton) || (text.length < 60 && OWN_NOTES.test(text))
    ? 'agent'
    : undefined;
});

const TICKED = /^\W{0,3}(?:[✅✔✓☑⏳]|~~|\[x\])|(?:[-—–:(→;] ?|[ⒸⒺⒻ] )[✅✔✓❌]/i;
// Hermes and OpenClaw show each tool call as a line such as "💻 terminal: ls".
const TOOL_TRACE = new RegExp(
  joined`^[^\w\s*\`#>|${LETTERS}]{1,4} ?(?:[a-z_]+|Exec|Bash|Shell|Edit|Write|Read)(?::|\.\.\.|\()`,
);

/** What stands before the first colon of the sentence's line. */
export const labelOf = ({ line }: Sentence): string | undefined =>
  /^[^:：`]{2,40}(?=[:：])/.exec(line.text.slice(0, 60))?.[0].replaceAll('*', '');

/** Whose a line is by a mark of its own: a label such as "Plan:", an owner, a tick, or the form of a tool trace. */
export const ownerByMark = remembered((sentence: Sentence): Owner | undefined => {
  const { skeleton, line, blocks, lead } = sentence;
  const tagged = ownerByTag(skeleton);
  if (tagged) return tagged;
  // Over a block, or in a list of hers, a tick only adorns the line.
  if (
    (TICKED.test(skeleton) && !blocks[0] && !(lead && announced(lead) === 'person')) ||
    WORDS.tickedOff.test(skeleton) ||
    TOOL_TRACE.test(line.text)
  )
    return 'agent';
  const label = labelOf(sentence);
  if (label === undefined) return undefined;
  if (WORDS.personsSteps.test(label)) return 'person';
  if (label.length < 16 && WORDS.othersWords.test(label)) return 'other';
  return WORDS.agentsSteps.test(label) ? 'agent' : undefined;
});
