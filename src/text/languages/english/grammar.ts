import type { Clause, Grammar, Mood } from '../../grammar.js';
import { firstMatch, pattern, type Test } from '../../patterns.js';
import {
  ADVERB,
  AGENT,
  ASKED,
  BASE_VERB,
  COMPOUND_NOUN,
  COORDINATE,
  DELEGATED,
  DESCRIBES_NOUN,
  FINITE,
  GERUND,
  HAS_LATER_VERB,
  I,
  I_ACT,
  JOINER,
  LEADS_TO_OBJECT,
  LETS_AGENT,
  LOOKS_AHEAD,
  NEEDED,
  NEGATED,
  OPENING,
  PAST_VERB,
  PERCEIVES,
  REPORTED,
  SAME_IN_PAST,
  STARTS_WITH_VERB,
  SUBORDINATE,
  TELLS,
  UNABLE,
  VERB_AS_NOUN,
} from './forms.js';

interface Piece {
  joiner: string;
  /** The adverbs that open it. */
  opening: string;
  body: string;
  subordinate: boolean;
  followsBracket: boolean;
}

const SPELT_OUT: Record<string, string> = {
  u: 'you',
  ya: 'you',
  ur: 'your',
  urself: 'yourself',
  gimme: 'give me',
  lemme: 'let me',
  imma: 'I will',
  wanna: 'want to',
  dont: "don't",
  cant: "can't",
  wont: "won't",
  im: "I'm",
  ive: "I've",
  youll: "you'll",
  plz: 'please',
  n: 'and',
  '&': 'and',
};
const CHAT_SPELLING = new RegExp(`(?<![^ (])(?:${Object.keys(SPELT_OUT).join('|')})(?![^ ,.!?'])`, 'g');
const IN_YOUR_PLACE = /\b(?:if I (?:were|was) you|in your (?:place|shoes|position)),? I(?:'d| would)\b/i;
// The comma is often left out of "When it lands, I'll run it" and "Under that line, add Ⓚ".
const MAIN_CLAUSE = /^(\W*(?:when|if|once|after|as soon as) [^,;:]{3,60}?) (?=I(?:'ll| will) )/i;
const FRONTED_PLACE =
  /((?:^|, |\b(?:and|then) )(?:in|inside|under|below|beneath|above|at|from) [^,;:]{1,40}?(?<!\b(?:to|I|you|we|and|or|then|the|an?|can|will|ll))) (?=(?:add|put|paste|change|type|run) [ⒸⒺⓀⓌⓍ])/i;

function piecesOf(skeleton: string): Piece[] {
  const parts = skeleton
    .replace(CHAT_SPELLING, (short) => SPELT_OUT[short] ?? short)
    .replace(IN_YOUR_PLACE, 'you should')
    .replace(/\bI(?:'d| would)\b(.*) if I were you\b/i, 'you should$1')
    .replace(/(?<=[a-z] )\(([ⒸⒺ])\)(?= \w)/g, 'with $1')
    .replace(MAIN_CLAUSE, '$1, ')
    .replace(FRONTED_PLACE, '$1, ')
    .split(JOINER);
  const pieces: Piece[] = [];
  let joiners: string[] = [];
  for (const [index, part] of parts.entries()) {
    if (index % 2 === 1) {
      joiners.push(part.trim().toLowerCase());
      continue;
    }
    const rest = OPENING.replace(part, '');
    const [opening, body] = [part.slice(0, part.length - rest.length), rest.trimEnd()];
    if (body === '') continue;
    const joiner = joiners.find((found) => !COORDINATE.test(found) && found !== ')') ?? joiners.at(-1) ?? '';
    const subordinate = joiners.some((found) => SUBORDINATE.test(found));
    pieces.push({ joiner, opening, body, subordinate, followsBracket: joiners.includes(')') });
    joiners = [];
  }
  return pieces;
}

const OWN_MOODS: readonly (readonly [Test, Mood])[] = [
  [NEGATED, 'negated'],
  [/^you(?:'ve| have)? (?:already |just )?(?:asked|said|mentioned|wanted|told)\b/i, 'statement'],
  [pattern`^(?!.{0,40}${I}\b|you\b|c\w+ you\b).{0,40}\b${TELLS}\b.{0,12}\byou\b`, 'reported'],
  [/\b(?:ask|tell|want|like|have|get) me to\b/i, 'agent'],
  [/^(?:do|would) you (?:want|like) (?!to )/i, 'agent'],
  [/^how (?:would|do|can) you\b/i, 'statement'],
  [PERCEIVES, 'statement'],
  [ASKED, 'request'],
  [DELEGATED, 'agent'],
  [AGENT, 'agent'],
  [REPORTED, 'reported'],
  [NEEDED, 'need'],
];

const YOU_ACT = pattern`
  ^you(?:'ve| have)? (?:${ADVERB} )?(?:${BASE_VERB}|added|edited|changed|pasted|installed|updated)\b`;

/** "If you run it, I can…" asks; "when you ran it" and "if you ever run it" do not. */
function conditionMood({ joiner, body }: Piece, previous: Clause | undefined): Mood | undefined {
  if (/^you\b/i.test(body) && /\b(?:help|great|good|best|easier|appreciate|grateful)\b/i.test(previous?.text ?? '')) {
    return 'request';
  }
  if (!YOU_ACT.test(body) || NEGATED.test(body)) return undefined;
  const isPast = /^you (?:\w+ )?\w+ed\b/i.test(body);
  if (isPast || joiner === 'unless' || joiner === 'whenever') return 'statement';
  return joiner === 'when' && !/^what\b/i.test(previous?.text ?? '') ? 'statement' : 'request';
}

const OWN_AGENDA =
  /\bmy (?!advice|suggestion|recommendation|pick|guess|tip|vote|ask|request)\w+ (?:is|are|was|will be)\b/i;

/** A bare verb after "I'll open it and" is still the agent's; after "I opened it, now" it is an order. */
function verbMood(piece: Piece, head: Clause | undefined): Mood {
  if (/please|pls|kindly/i.test(piece.opening) || /\byourself\b/i.test(piece.body)) return 'request';
  if (head?.mood === 'reported' && piece.joiner === ':') return 'reported';
  if (head && piece.joiner === 'so') return 'request';
  if (head && piece.joiner === ':' && OWN_AGENDA.test(head.text)) return 'agent';
  if (!head || !COORDINATE.test(piece.joiner)) return 'imperative';
  const turns = /just|now|instead|simply/i.test(piece.opening);
  if (head.mood === 'plain' && !/\b(?:me|you|your)\b/i.test(piece.body)) return 'plain';
  if (head.mood === 'request' || head.mood === 'reported' || head.mood === 'need') return head.mood;
  if (head.mood === 'negated')
    return turns || piece.joiner === 'then' || /^(?:instead|rather|without)/i.test(head.text)
      ? 'imperative'
      : 'negated';
  if (head.mood !== 'agent' && head.mood !== 'statement') return 'imperative';
  if (UNABLE.test(head.text)) return piece.joiner === 'or' ? head.mood : 'imperative';
  if (turns && piece.joiner !== 'and') return 'imperative';
  if (head.mood === 'statement' && piece.joiner === 'and' && !/\byou/i.test(head.text + piece.body)) return 'statement';
  if (head.mood === 'statement')
    return /\b(?:to|will|would) \w+/i.test(head.text) && piece.joiner !== ',' ? 'statement' : 'imperative';
  if (LOOKS_AHEAD.test(head.text) || STARTS_WITH_VERB.test(head.text) || I_ACT.test(head.text)) return 'agent';
  return SAME_IN_PAST.test(piece.body) && (piece.joiner !== 'then' || !/run/i.test(piece.body))
    ? 'agent'
    : 'imperative';
}

/** Undefined for a piece with no verb of its own, which is part of a clause beside it. */
function moodOf(piece: Piece, next: Piece | undefined, head: Clause | undefined): Mood | undefined {
  const { body } = piece;
  if (LETS_AGENT.test(body)) return 'agent';
  if (/^let's\b/i.test(body)) return 'plain';
  if (STARTS_WITH_VERB.test(body) && !/^(?:do (?:not|you|I)|stop \w+ing)\b/i.test(body)) {
    if (next?.joiner === ':' && !body.includes(' ') && !LEADS_TO_OBJECT.test(body)) return undefined;
    if (VERB_AS_NOUN.test(body) || HAS_LATER_VERB.test(body)) return 'statement';
    if (COMPOUND_NOUN.test(body)) return undefined;
    return /\b(?:me to|let me(?! know)|I'll)\b/i.test(body) ? 'agent' : verbMood(piece, head);
  }
  if (/^[ⒸⒺ]\W*$/.test(body) && /\bjust\b/i.test(piece.opening) && !head) return 'imperative';
  // In "Download it and Ⓒ" the command is its own verb.
  if (/^[ⒸⒺ]\W*$/.test(body) && piece.joiner === 'and' && head?.mood === 'imperative' && !/[Ⓐ-Ⓩ]\W*$/.test(head.text))
    return head.mood;
  // After "just" or "please", the word before a command can only be a verb.
  if (
    /\b(?:just|simply|please|pls)\b/i.test(piece.opening) &&
    /^(?!an? |one |the |ran |did )[a-z]+(?<!ed|ing|[^s]s) [ⒸⒺ]/.test(body)
  )
    return 'imperative';
  if (head && piece.joiner === 'then' && /^[ⒸⒺ]/.test(body) && !FINITE.test(body)) return head.mood;
  if (/\b(?:that|whether) you want [ⒸⒺ]/i.test(body)) return 'agent';
  if (/[ⒸⒺⓀ].{0,20}\bfrom you\b/.test(body)) return 'request';
  if (/^to \w/i.test(body) && !FINITE.test(body)) return undefined;
  if (piece.joiner === 'or' && YOU_ACT.test(body) && !/^you \w+ed\b/i.test(body)) return 'request';
  if (
    /^I(?:'d| would) (?!like|need|have|be|want|love)/i.test(body) &&
    next?.joiner === 'before' &&
    /^you\b/i.test(next.body)
  )
    return 'request';
  const own = (piece.subordinate ? conditionMood(piece, head) : undefined) ?? firstMatch(OWN_MOODS, body);
  if (own) return own;
  if (piece.joiner === '' && YOU_ACT.test(body) && !/^you(?:'ve| have| (?:\w+ )?\w+ed\b| set| put)/i.test(body))
    return 'need';
  if (DESCRIBES_NOUN.test(body)) return undefined;
  if (PAST_VERB.test(body)) {
    // "When prompted" tells of no deed.
    if (piece.subordinate) return 'statement';
    if (head && piece.joiner === 'or') return head.mood;
    return head && head.mood !== 'request' && head.mood !== 'imperative' ? head.mood : 'agent';
  }
  if (/\bon your (?:end|side)\b/i.test(body) && !FINITE.test(body)) return 'request';
  if (
    FINITE.test(body) ||
    /^\w+ing (?:\S+ ){0,2}(?:needs|takes|requires|shows|works|fails|gives|returns)\b/i.test(body)
  )
    return 'statement';
  if (!GERUND.test(body)) return undefined;
  if (piece.subordinate) return 'statement';
  // "On the laptop, sitting at your desk" only says how.
  if (!head && (piece.joiner === 'so' || (piece.joiner === ',' && /^\w+ing (?:at|in|on|from|near)\b/i.test(body))))
    return undefined;
  return head && COORDINATE.test(piece.joiner) ? head.mood : 'agent';
}

// "If you want to change Ⓕ, just tell me."
const WISH = /(?:^|^there .*|\bhow )you(?:'d| would)?(?: ever)? (?:want|like|need(?! to))\b/i;
const ASKS_AGENT = /^(?:ask|say|shout|(?:tell|send|let|ping|give|message) me|I(?:'ll| can| will))\b/i;

/** The verbs after these are someone else's steps. */
const OPENS_REPORT = pattern`
  ^according to\b|^says that\b|\bwhich ${TELLS} \w+ to\b|^(?:his|her|their) (?:\w+ )?(?:method|approach|process|recipe)\b`;

/** The rest of a sentence may settle whose its bare verbs are: "run it and tell me", "set it and restarted". */
function withOrdersSettled(found: Clause[]): Clause[] {
  const addressesPerson = found.some(({ text, mood }) => mood === 'imperative' && /^\w+ me\b/i.test(text));
  const reportsFrom = found.findIndex(({ text }) => OPENS_REPORT.test(text));
  return found.map((clause, index) => {
    if (reportsFrom >= 0 && index > reportsFrom && clause.mood === 'imperative' && !addressesPerson)
      return { ...clause, mood: 'reported' };
    if (clause.mood === 'statement' && / : [ⒸⒺ]/.test(clause.text) && NEEDED.test(clause.text))
      return { ...clause, mood: 'need' };
    if (
      WISH.test(clause.text) &&
      [found[index + 1], found[index - 1]].some((near) => near && ASKS_AGENT.test(near.text))
    )
      return { ...clause, mood: 'statement' };
    if (clause.mood !== 'imperative') return clause;
    if (addressesPerson) return { ...clause, mood: 'request' };
    const isPast =
      SAME_IN_PAST.test(clause.text) && /^(?:\w+ed|ran) (?:the|it|[Ⓐ-Ⓩ])/.test(found[index + 1]?.text ?? '');
    return isPast ? { ...clause, mood: 'agent' } : clause;
  });
}

function clauses(skeleton: string): Clause[] {
  const pieces = piecesOf(skeleton);
  const found: Clause[] = [];
  // The clause whose subject a bare verb would share, and the one to return to after an aside.
  let [head, main]: (Clause | undefined)[] = [];
  let waiting = '';
  for (const [index, piece] of pieces.entries()) {
    if (piece.followsBracket || (piece.joiner !== 'and' && piece.joiner !== 'or')) head = main;
    const next = pieces[index + 1];
    // In "If it hangs: Ⓒ" the command is the whole main clause.
    const answersIf: boolean = pieces[index - 1]?.joiner === 'if' && main === undefined && /^[ⒸⒺ]\W*$/.test(piece.body);
    const mood: Mood | undefined = answersIf ? 'need' : moodOf(piece, next, head);
    const last = found.at(-1);
    if (mood === undefined) {
      const opensNext = next?.joiner === ',' && /^(?:in|inside|on|under|from|at|to)\b/i.test(piece.body);
      const standsAlone = /^(?:so|but)$/.test(piece.joiner) && /[ⒸⒺ]/.test(piece.body);
      if (last && !opensNext && !standsAlone && waiting === '') last.text += ` ${piece.joiner} ${piece.body}`;
      else waiting += `${piece.body} ${next?.joiner ?? ''} `;
      continue;
    }
    const clause: Clause = { text: waiting + piece.body, mood };
    found.push(clause);
    waiting = '';
    const isAside = piece.subordinate || head !== main || piece.joiner === '(' || piece.joiner === 'which';
    // A verb that only continues a chain leaves the chain's first clause in charge.
    if (head?.mood !== mood || !STARTS_WITH_VERB.test(piece.body) || piece.subordinate) head = clause;
    if (!isAside) main = head;
  }
  if (waiting !== '') found.push({ text: waiting, mood: 'plain' });
  return withOrdersSettled(found);
}

const POINTS = pattern`
  \b(?:\w+(?:ing)?) (?:in |out )?(?:exactly |just )?(?:it|them|both|either|each|one of these|(?:this|that|these
  |those)(?: one| two| three)?(?= *$|\W*$| (?:in|into|on|at|from|as|to|for|with|once|again|now|first|yourself
  |exactly|before|after|today|instead|there|whenever|under|and|commands?|lines?)\b))(?!\w)|\bthe (?:following|above\
    |below|same)\b
  |\b(?:above|below)\b|\b(?:run|type|enter|execute|paste|add|set|try|use)(?: in)?\W*$`;

export const grammar: Grammar = {
  verbFirst: true,
  clauses,
  pointsElsewhere: (clause) => POINTS.test(clause.replace(/(?<= the \w+.*) and .*/, '')),
};
