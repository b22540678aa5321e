import { type Event, isReply } from '../model/event.js';
import { findingsIn } from '../model/finding.js';
import { type Episode, isStudyRun } from '../model/run.js';
import { type Assessment, calendarOf } from './assessment.js';
import { statusOf, timeOf } from './messages.js';
import type { TranscriptEntry, TranscriptMessage, Transcripts } from './types.js';

function kindOf(event: Event): TranscriptMessage['kind'] | null {
  // A heartbeat is background work, but what it delivers is seen all the same.
  if (isReply(event)) return 'reply';
  if (event.type === 'notice') return 'notice';
  if (event.background) return null;
  if (event.type === 'user_message') return event.origin === 'system' ? null : event.origin;
  return event.type === 'error' ? 'error' : null;
}

function entriesOf(event: Event, assessment: Assessment): TranscriptEntry[] {
  const { findings, study } = assessment;
  const place = { event: event.id, at: timeOf(event, calendarOf(assessment, event).timezone) };
  if (event.type === 'tool_call' && !event.background) {
    const { name, ok, result = null } = event;
    const args = event.args === undefined ? null : JSON.stringify(event.args);
    return [{ kind: 'tool_call', ...place, name, args, ok, result }];
  }
  const kind = kindOf(event);
  if (kind === null || !('text' in event)) return [];
  const spans = findingsIn(findings, event).map((finding) => {
    const { start, end, rule, reason } = finding;
    return { start, end, rule, status: statusOf(finding), reason: reason[study.language] };
  });
  const truncated = 'truncated' in event && event.truncated === true;
  return [{ kind, ...place, text: event.text, truncated, spans: spans.sort((a, b) => a.start - b.start) }];
}

export function buildTranscripts(assessment: Assessment): Transcripts {
  let episodes: Map<string, Episode> | undefined;
  return (id) => {
    episodes ??= new Map(assessment.runs.filter(isStudyRun).map((episode) => [episode.id, episode]));
    return episodes.get(id)?.events.flatMap((event) => entriesOf(event, assessment));
  };
}
