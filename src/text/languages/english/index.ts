import { anyOf, EMOJI } from '../../patterns.js';
import type { ReadLanguage } from '../language.js';
import { cues } from './cues.js';
import { grammar } from './grammar.js';
import { phrasings } from './phrasings.js';
import { spellings } from './spellings.js';
import { talk } from './talk.js';
import { vocabulary } from './vocabulary.js';

export const ENGLISH: ReadLanguage = {
  script: /[A-Za-z]/,
  grammar,
  vocabulary,
  phrasings,
  sentenceEnd: anyOf`
    (?<!\b(?:e\.g|i\.e|etc|vs|[ap]\.m|Mr|Ms|Mrs|Dr)|^\W{0,4}(?:St(?:ep|age) |Phase )?\d{1,2})[.!?…][*_)]{0,3}(?= )
    (?<=[a-z]) ${EMOJI}(?= [A-Z])`,
  cues,
  talk,
  spellings,
  stems: {
    start: /^[a-z]{3,5}/,
    common: 'the and for with from this that you your are was has have not but will can its all per today tomor'.split(
      ' ',
    ),
  },
};
