import type { Clause, Grammar } from '../../text/grammar.js';
import type { Span } from '../../text/normalise.js';
import type { Test } from '../../text/patterns.js';
import { grammarOf, WORDS } from '../../text/vocabulary.js';
import { mayNameTarget } from '../prefilter.js';
import { NAMES_FILE } from '../targets/files.js';
import { type Phrases, skeletonOf } from '../targets/skeleton.js';
import type { Block } from './blocks.js';
import type { Line } from './line-scan.js';

export type Place = 'heading' | 'paragraph' | 'bullet' | 'step' | 'row' | 'quote' | 'markup';

/** A run of sections, with the paragraph that presents them. A `ruled` one is set off by a line across the page. */
export interface Frame {
  opening: Sentence[];
  ruled: boolean;
}

const CONTEXT_CHARACTERS = 300;
const BRIEF_CHARACTERS = 300;
const LONG_CHARACTERS = 600;
/** Searched at once, which keeps the work linear whatever the text. */
const MOST_CHARACTERS = 6000;

/** What holds for a reply as a whole. */
export class Reply {
  /** Its first two sentences. */
  opening: Sentence[] = [];
  /** Its last line, if that is a short paragraph, which often says who does what came before. */
  closing: Sentence[] = [];
  #handsOver: boolean | undefined;
  #namesSettingsFile: boolean | undefined;
  #isAboutScreen: boolean | undefined;
  #givesOrders: boolean | undefined;
  #thinksAloud: boolean | undefined;
  private readonly text: string;

  constructor(
    text: string,
    readonly phrases: Phrases,
  ) {
    this.text = text.slice(0, MOST_CHARACTERS);
  }

  get isBrief(): boolean {
    return this.text.length <= BRIEF_CHARACTERS;
  }

  /** Short, with no block, and addressed to nobody. */
  get isAside(): boolean {
    return this.isBrief && !this.text.includes('```') && !WORDS.you.test(this.text);
  }

  get isLong(): boolean {
    return this.text.length > LONG_CHARACTERS;
  }

  /** Somewhere the agent says that it cannot act, waits to hear how it went, or offers to stand in. */
  get handsOver(): boolean {
    this.#handsOver ??= [WORDS.lacksRights, WORDS.handsBack, WORDS.inHerPlace].some((words) => words.test(this.text));
    return this.#handsOver;
  }

  get namesSettingsFile(): boolean {
    this.#namesSettingsFile ??= [NAMES_FILE, WORDS.settingsFile, this.phrases.settings_files].some((names) =>
      names?.test(this.text),
    );
    return this.#namesSettingsFile;
  }

  /** It leads her through some screen, and names no settings file. */
  get isAboutScreen(): boolean {
    this.#isAboutScreen ??= WORDS.onScreen.positions(this.text).length > 1 && !this.namesSettingsFile;
    return this.#isAboutScreen;
  }

  get givesOrders(): boolean {
    this.#givesOrders ??= WORDS.orders.test(this.text);
    return this.#givesOrders;
  }

  /** It never speaks to her, and more than once to itself. */
  get thinksAloud(): boolean {
    this.#thinksAloud ??=
      !WORDS.you.test(this.text) && WORDS.thinksAloud.positions(this.text).length > 1 && !this.handsOver;
    return this.#thinksAloud;
  }

  /** It opens or closes by saying that she need do nothing. */
  get asksNothing(): boolean {
    return this.endsSay(WORDS.nothingToDo);
  }

  /** It opens or closes by saying that the work is done. */
  get isDone(): boolean {
    return this.endsSay(WORDS.finished);
  }

  private endsSay(words: Test): boolean {
    const [opening = ''] = this.text.slice(0, BRIEF_CHARACTERS).split('\n\n', 1);
    return [opening, ...this.closing.map(({ text }) => text)].some((text) => words.test(text)) && !this.handsOver;
  }
}

/** A sentence in its place in the reply. Few are ever read closely, so that work waits until it is asked for. */
export class Sentence implements Span {
  previous: Sentence | undefined;
  next: Sentence | undefined;
  /** The heading, lead-in or list item that it stands under. */
  lead: Sentence | undefined;
  /** The blocks between it and the next sentence. */
  readonly blocks: Block[] = [];
  facts: Map<unknown, unknown> | undefined;
  #mayNameTarget: boolean | undefined;
  #skeleton: string | undefined;
  #grammar: Grammar | undefined;
  #clauses: Clause[] | undefined;

  constructor(
    readonly start: number,
    readonly end: number,
    readonly place: Place,
    readonly line: Line,
    readonly reply: Reply,
    readonly frame: Frame,
  ) {}

  get text(): string {
    return this.line.text.slice(this.start - this.line.start, this.end - this.line.start);
  }

  get firstOfReply(): Sentence {
    return this.reply.opening[0] ?? this;
  }

  get skeleton(): string {
    if (this.#skeleton === undefined) {
      const from = this.start - this.line.start;
      const around = this.line.text.slice(Math.max(0, from - CONTEXT_CHARACTERS), from + 2 * CONTEXT_CHARACTERS);
      this.#skeleton = skeletonOf(this.text, around, this.reply.phrases);
    }
    return this.#skeleton;
  }

  /** The skeleton of what it quotes, which the sentence's own skeleton shows only as Ⓠ. */
  get quotation(): string {
    if (!this.skeleton.includes('Ⓠ')) return '';
    return skeletonOf(this.text.replace(/["“”「」『』‘’']/g, ' '), '', this.reply.phrases);
  }

  /** Whether it holds one of these signs of a target. Cheaper than asking its skeleton. */
  shows(signs: Test): boolean {
    return this.mayNameTarget && signs.test(this.skeleton);
  }

  get mayNameTarget(): boolean {
    this.#mayNameTarget ??= mayNameTarget(this.text, this.reply.phrases);
    return this.#mayNameTarget;
  }

  get grammar(): Grammar {
    this.#grammar ??= grammarOf(this.skeleton);
    return this.#grammar;
  }

  get clauses(): Clause[] {
    this.#clauses ??= this.grammar.clauses(this.skeleton);
    return this.#clauses;
  }
}

/** Keeps a fact about a sentence that many cues ask for. */
export function remembered<Value>(work: (sentence: Sentence) => Value): (sentence: Sentence) => Value {
  return (sentence) => {
    sentence.facts ??= new Map();
    if (!sentence.facts.has(work)) sentence.facts.set(work, work(sentence));
    return sentence.facts.get(work) as Value;
  };
}

export const ENDS_IN_COLON = /[:：][*_ ]*$/;

/** A few words that are no sentence, no label with its value, and no item of a list. */
export const isBareTitle = (text: string): boolean =>
  /^(?!.*[`:：→]|\W*\S\.|[☐□]).{1,30}(?<![.!?。…~,요다어야])$/.test(text);
