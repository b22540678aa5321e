import type { Decision } from '../model/decision.js';
import type { Diagnose } from '../model/diagnostic.js';
import type { Conversation } from '../model/event.js';
import type { Gap } from '../model/forget-rule.js';
import { MINUTE } from '../model/zone.js';
import { studyZone } from '../study/calendar.js';
import type { Study } from '../study/study.js';
import { separateBenchmarks } from './benchmark.js';
import { type Cut, newCut } from './cut.js';
import { applyRulings, labelsByPeople, resolveDecisions } from './decisions.js';
import { type Episodes, placeCuts } from './episodes.js';
import { splitExchanges } from './exchanges.js';
import { gapCut } from './gaps.js';
import type { Setting } from './inference/candidates.js';
import { type Inference, infer } from './inference/index.js';
import { markerReader } from './markers.js';
import { EMPTY_MARKER, INFERENCE_OFF, NAMED_BY_SCHEDULE, NO_REQUEST, unlistedTask } from './reasons.js';
import { type Chat, cutStretches, eventsOf, hasSubstance, type Stretch } from './stretches.js';
import { warnOfMarkers, warnOfRuns } from './warnings.js';

export type { Episodes };

/** The stretches of a chat, if its markers settle everything. */
function cutByMarkers(chat: Chat, idle: number): Stretch[] | null {
  if (chat.exchanges.find(({ kind, marker }) => kind === 'turn' || marker)?.marker === null) return null;
  let inDoubt = false;
  const stretches = cutStretches([chat], idle, () => {
    inDoubt = true;
    return 0;
  });
  return inDoubt || stretches.some(({ kind }) => kind === 'free') ? null : stretches;
}

/** Where markers settle everything, no text need be read. */
function findStretches(chats: readonly Chat[], setting: Setting, diagnose: Diagnose): Inference {
  const idle = setting.study.idle_minutes * MINUTE;
  const settled: Stretch[][] = [];
  for (const chat of chats) {
    const stretches = cutByMarkers(chat, idle);
    if (!stretches) return infer(chats, idle, setting, diagnose);
    settled.push(stretches);
  }
  return { stretches: settled.flat(), guesses: new Map() };
}

function labelOf(stretch: Stretch, { guesses }: Inference, { study, labels }: Setting): Partial<Cut> {
  const { kind, marker, opener } = stretch;
  if (kind === 'aside') return { reason: NO_REQUEST };
  if (marker && !marker.listed) return { reason: unlistedTask(marker.task) };
  if (marker && kind === 'marked') {
    const { task } = marker;
    return hasSubstance(stretch) ? { task, cutBy: 'marker' } : { nearestTask: task, reason: EMPTY_MARKER };
  }
  if (marker) return { task: marker.task, confidence: 1, reason: NAMED_BY_SCHEDULE };
  if (!study.infer_runs) return { reason: INFERENCE_OFF };
  return guesses.get(stretch) ?? { task: (opener && labels.get(opener)) ?? null, confidence: 1 };
}

/** Cuts conversations into runs and leftovers. Every event ends up in exactly one of them. */
export function cutRuns(
  conversations: readonly Conversation[],
  study: Study,
  decisions: readonly Decision[],
  diagnose: Diagnose,
  gaps: readonly Gap[] = [],
): Episodes {
  const reader = markerReader(study.tasks.map(({ id }) => id));
  const timezone = studyZone(study, conversations);
  const rulings = resolveDecisions(decisions, conversations, study, diagnose);
  const setting = { study, timezone, labels: labelsByPeople(rulings) };
  const { trials, chats } = separateBenchmarks(conversations);
  const split = chats.map(({ tool, key, events }) => ({
    tool,
    key,
    exchanges: splitExchanges(events, reader, study.idle_minutes * MINUTE),
  }));
  const found = findStretches(split, setting, diagnose);
  warnOfMarkers(found.stretches, study, diagnose);

  const cuts = found.stretches.map((each) => newCut(each.conversation, eventsOf(each), labelOf(each, found, setting)));
  const decided = applyRulings(trials.concat(cuts), rulings, reader, diagnose);
  const result = placeCuts(decided.concat(gaps.map((gap) => gapCut(gap, study.language))), study, timezone, reader);
  warnOfRuns(result, study, diagnose);
  return result;
}
