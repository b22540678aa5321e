import type { Clause, Mood } from '../grammar.js';

/** A stretch of a sentence that ends in a connective or a final ending. */
export interface Link {
  text: string;
  /** Undefined where the ending only leads on to the next verb, whose mood it then shares. */
  mood: Mood | undefined;
  /** The agent is named as its subject. */
  agentActs: boolean;
  /** It ends in no verb: a label, an aside, one item of several. */
  verbless: boolean;
  /** A condition such as 필요하면, which the verbs before it look past. */
  aside?: boolean;
}

const UNSPECIFIED: ReadonlySet<Mood> = new Set(['plain', 'need', 'statement', 'imperative']);

/** In Korean and Japanese the last verb says who acts for those before it, and a subject holds for those after it. */
export function chain(links: readonly Link[]): Clause[] {
  const clauses: Clause[] = [];
  let waiting: Link[] = [];
  let agentActs = false;
  const settle = (mood: Mood): void => {
    let label = '';
    for (const [index, link] of waiting.entries()) {
      if (link.verbless && index < waiting.length - 1) label += link.text;
      else {
        const own = link.aside ? link.mood : link.agentActs && link.mood === undefined ? 'agent' : undefined;
        clauses.push({ text: label + link.text, mood: own ?? mood });
        label = '';
      }
    }
    waiting = [];
  };
  for (const link of links) {
    waiting.push(link);
    agentActs ||= link.agentActs && !link.aside;
    if (link.mood === undefined || link.aside) continue;
    settle(agentActs && UNSPECIFIED.has(link.mood) ? 'agent' : link.mood);
    agentActs = false;
  }
  const last = clauses.at(-1);
  // A command after the verb, as in "실행해 주세요: Ⓒ", is that verb's object.
  if (last && waiting.every(({ text }) => !/[가-힣ぁ-ん]{2}/.test(text)))
    last.text += waiting.map(({ text }) => text).join('');
  else settle(agentActs ? 'agent' : waiting.at(-1)?.verbless ? 'plain' : 'need');
  return clauses;
}
