import { mean } from 'simple-statistics';
import { neverRecorded } from '../merge/families.js';
import { type Event, isReply, type ToolCall } from '../model/event.js';
import { RECORDABLE } from '../model/family.js';
import { groupBy } from '../model/group.js';
import type { Language } from '../model/language.js';
import type { CheckResult, Rating, Verdict } from '../model/rating.js';
import { remembering } from '../model/remembering.js';
import { type Episode, isForgottenRun, isStudyRun, type Leftover, type Run } from '../model/run.js';
import { isoInZone } from '../model/zone.js';
import { countOf } from '../stats/numbers.js';
import { participantOf } from '../study/participants.js';
import { rubricOf } from '../study/rubric-versions.js';
import type { Study } from '../study/study.js';
import { type Assessment, calendarOf } from './assessment.js';
import { elapsedSeconds, workingSeconds } from './durations.js';
import { countReplies, startOfText, totalOf } from './messages.js';
import type { ReportLeftover, ReportRun } from './types.js';
import { createMeter } from './usage.js';

/** A run with what the report says of it. */
export interface Observed {
  run: Run;
  verdict: Verdict;
  row: ReportRun;
}

const LOW_SCORE = 2;

export const toolCallsOf = ({ events }: Run): ToolCall[] =>
  events.filter((event): event is ToolCall => event.type === 'tool_call' && !event.background);

function modelsOf(events: readonly Event[]): string[] {
  const models = new Set<string>();
  for (const event of events) {
    // A session's total names the model that the session ended on, which this run may never have seen.
    const isCall = event.type === 'agent_message' || (event.type === 'usage' && event.scope === 'call');
    if (isCall && event.model && !event.background) models.add(event.model);
  }
  return [...models];
}

function episodeFields(
  episode: Episode,
  assessment: Assessment,
  quotable: boolean,
  counts = countReplies(episode.events, assessment.findings, assessment.study.policy),
): Omit<ReportLeftover, 'id' | 'tool' | 'week' | 'nearestTask' | 'possibleRun'> {
  const opening = episode.events.find((event) => event.type === 'user_message' || event.type === 'agent_message');
  const first = opening ?? episode.events[0];
  if (!first) throw new Error(`${episode.id} has no event`);
  const [{ study }, calendar] = [assessment, calendarOf(assessment, episode.anchor)];
  return {
    participant: participantOf(study, episode.anchor),
    startedAt: episode.startedAt === null ? null : isoInZone(episode.startedAt, calendar.timezone),
    endedAt: episode.endedAt === null ? null : isoInZone(episode.endedAt, calendar.timezone),
    turns: episode.turns,
    replies: counts.replies,
    violations: counts.violations,
    confidence: episode.confidence,
    reason: episode.reason?.[study.language] ?? null,
    confirmed: episode.confirmed,
    source: first.source,
    excerpt: opening && quotable ? startOfText(opening.text) : null,
  };
}

const checksRow = ({ scores, thinEvidence, evidence }: CheckResult, language: Language): ReportRun['checks'] => ({
  scores,
  thinEvidence,
  evidence: evidence.map(({ check, dimension, note, event, quote }) => ({
    check,
    dimension,
    note: note[language],
    event,
    excerpt: quote,
  })),
});

const ratingRow = (rating: Rating, quotable: boolean): ReportRun['ratings'][number] => ({
  rater: rating.rater,
  source: rating.source,
  scores: rating.scores,
  measures: rating.measures ?? {},
  rubricVersion: rating.rubricVersion,
  blind: rating.blind ?? false,
  note: quotable ? (rating.note ?? null) : null,
  grounds: Object.entries((quotable && rating.grounds) || {}).map(([dimension, { reason, quotes }]) => ({
    dimension,
    reason,
    excerpt: quotes,
  })),
});

/** The mean of those who gave each measure. One that nobody gave is absent. */
function measuresOfRun(ratings: readonly Rating[], { measures }: Study): Record<string, number> {
  return Object.fromEntries(
    measures.flatMap(({ id }) => {
      const given = ratings.map((rating) => rating.measures?.[id]).filter((value) => typeof value === 'number');
      return given.length === 0 ? [] : [[id, mean(given)]];
    }),
  );
}

const lowScoresOf = ({ success, scores }: Verdict): string[] =>
  success && scores ? Object.keys(scores).filter((id) => (scores[id] ?? Infinity) <= LOW_SCORE) : [];

/** `counted` depends on a run's neighbours, so it is left false until the cells are laid out. */
export function observeRuns(assessment: Assessment): Observed[] {
  const { study, findings, verdicts } = assessment;
  const chats = groupBy(assessment.conversations, ({ events }) => events[0]?.participant);
  const meterOf = remembering((participant: string | undefined) => createMeter(chats.get(participant) ?? []));
  return assessment.runs.map((run) => {
    const verdict = verdicts[run.id];
    if (!verdict) throw new Error(`${run.id} has no verdict`);
    const counts = countReplies(run.events, findings, assessment.study.policy);
    const quotable = isStudyRun(run);
    const calls = toolCallsOf(run);
    const { tokens, costUsd } = meterOf(run.anchor.participant)(run);
    const row: ReportRun = {
      id: run.id,
      tool: run.tool,
      task: run.task,
      week: run.week,
      repeat: run.repeat,
      cutBy: run.cutBy,
      status: run.exclusion ? 'excluded' : verdict.success === null ? 'unscored' : 'scored',
      counted: false,
      exclusion: run.exclusion,
      forgotten: isForgottenRun(run),
      unscoredReason: verdict.unscoredReason?.[study.language] ?? null,
      scoredBy: verdict.scoredBy,
      adjudicated: verdict.adjudicated,
      raters: verdict.raters,
      grewSinceRated: verdict.grewSinceRated,
      scores: verdict.scores,
      measures: measuresOfRun(verdict.ratings, study),
      rubricVersion: verdict.scores && rubricOf(study, verdict).version,
      composite: verdict.composite,
      success: verdict.success,
      strictSuccess: verdict.success && totalOf(counts.violations) === 0,
      lowScores: lowScoresOf(verdict),
      failureKind: verdict.success === false ? verdict.failureKind : null,
      truncated: counts.truncated,
      doubtful: counts.doubtful,
      workingSeconds: workingSeconds(run),
      elapsedSeconds: elapsedSeconds(run),
      tokens,
      costUsd,
      models: modelsOf(run.events),
      unrecorded: RECORDABLE.filter((what) => neverRecorded(run.events, what)),
      toolCalls: calls.length,
      toolErrors: countOf(calls, ({ ok }) => ok === false),
      checks:
        verdict.checks && checksRow(quotable ? verdict.checks : { ...verdict.checks, evidence: [] }, study.language),
      ratings: verdict.ratings.map((rating) => ratingRow(rating, quotable)),
      ...episodeFields(run, assessment, quotable, counts),
    };
    return { run, verdict, row };
  });
}

/** False for a silent heartbeat, of which a week has hundreds. */
export const wasSeen = ({ events, turns }: Leftover): boolean =>
  turns > 0 || events.some((event) => isReply(event) || event.type === 'notice');

export const leftoverRow = (leftover: Leftover, assessment: Assessment): ReportLeftover => ({
  id: leftover.id,
  tool: leftover.tool,
  week: leftover.week,
  nearestTask: leftover.nearestTask,
  possibleRun: leftover.possibleRun,
  ...episodeFields(leftover, assessment, false),
});
