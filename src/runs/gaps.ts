import type { Gap } from '../model/forget-rule.js';
import type { Language } from '../model/language.js';
import { FORGOTTEN } from '../model/run.js';
import { type Cut, newCut } from './cut.js';

const REASON: Record<Language, string> = { en: 'forgotten on request', ko: '요청에 따라 삭제' };

/** An excluded run with the id, task and start of the one that was forgotten, and no message. */
export function gapCut({ anchor, task, startedAt, cutBy, by, at }: Gap, language: Language): Cut {
  const standIn = {
    ...({ type: 'task_start', task, id: anchor.event, tool: anchor.tool, session: FORGOTTEN } as const),
    ...(startedAt === null ? ({ time: 0, untimed: true } as const) : { time: startedAt }),
    participant: anchor.participant,
    source: { format: FORGOTTEN, file: '', line: null },
  };
  return newCut(FORGOTTEN, [standIn], { task, cutBy, exclusion: { reason: REASON[language], by, at } });
}
