import type { CheckRule } from '../../study/rubric-file.js';
import { phraseCue } from '../../text/cues.js';
import { sentenceAt } from '../../text/sentences.js';
import { type Observer, observing } from './check.js';

const { hit } = observing<Record<string, unknown>>();

const PLACES = { reply: 'replies', person: 'requests', tool_result: 'calls' } as const;

/** A check that a rubric defines by phrases alone. It hits once for each message or result that holds one. */
export function ownPhraseCheck(rule: CheckRule): Observer {
  const cue = phraseCue(rule.phrases);
  return ({ dialogue }) =>
    dialogue[PLACES[rule.in ?? 'reply']].flatMap(({ text, event }) => {
      const match = event.type === 'user_message' && event.origin !== 'person' ? null : cue(text);
      if (!match) return [];
      const note = rule.note ?? { en: `It holds "${match[0]}".`, ko: `"${match[0]}" 표현이 있습니다.` };
      return [hit(rule.id, note, event, sentenceAt(text, match.index))];
    });
}
