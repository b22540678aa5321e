import { type EventKey, eventKey } from '../model/anchors.js';
import { type AgentMessage, compareEvents, type Event, hasDate, isReply, type UserMessage } from '../model/event.js';
import { counter, entryOf } from '../model/remembering.js';
import type { Episode, Leftover, Run } from '../model/run.js';
import { isoInZone } from '../model/zone.js';
import { type Calendar, mondayOnOrBefore, weekNumber } from '../study/calendar.js';
import { participantOf, studyOf } from '../study/participants.js';
import type { Assessment } from './assessment.js';
import { isScheduled, jobKey } from './jobs.js';
import { countReplies, isInDoubt } from './messages.js';
import type { ReplyRow } from './schema/rates.js';

/** Where an event stands in its person's calendar. */
export type Place = Pick<ReplyRow, 'participant' | 'time' | 'week'>;

export interface Replies {
  /** In order of time. */
  rows: ReplyRow[];
  /** The cluster of each scheduled reply. */
  jobs: Map<EventKey, string>;
  calendars: Map<string | null, Calendar>;
  placeOf: (event: Event) => Place;
}

const JOB_PREFIX = 'job-';

interface Answer {
  reply: AgentMessage;
  holder: Run | Leftover;
  job: UserMessage | undefined;
}

function answersIn(holder: Run | Leftover): Answer[] {
  // Background work and other sessions run beside the chat, and take over none of its answers.
  const jobIn = new Map<string, UserMessage>();
  const answers: Answer[] = [];
  for (const event of holder.events) {
    const lane = event.background ? `${event.session}\n` : event.session;
    if (isReply(event)) answers.push({ reply: event, holder, job: jobIn.get(lane) });
    if (event.type !== 'user_message') continue;
    if (isScheduled(event)) jobIn.set(lane, event);
    else if (event.origin === 'person') jobIn.delete(lane);
  }
  return answers;
}

/** Runs settle a person's weeks, but her replies may go on after the last run, or come with no run at all. */
function calendarsOf({ people, study }: Assessment, answers: readonly Answer[]): Replies['calendars'] {
  return new Map(
    people.map(({ id, calendar: { start, timezone } }) => {
      const first = answers.find(({ reply }) => participantOf(study, reply) === id && hasDate(reply))?.reply;
      const monday = first ? mondayOnOrBefore(isoInZone(first.time, timezone).slice(0, 10)) : null;
      return [id, { timezone, start: start ?? monday, weeks: study.weeks ?? Number.POSITIVE_INFINITY }];
    }),
  );
}

/** Every reply that she saw, without its text. Each is in the week of its own time, whenever its run began. */
export function repliesOf(assessment: Assessment): Replies {
  const { runs, leftovers, findings, study } = assessment;
  const answers = [...runs, ...leftovers].flatMap(answersIn).sort((a, b) => compareEvents(a.reply, b.reply));
  const calendars = calendarsOf(assessment, answers);
  const statesStart = new Set([...calendars.keys()].filter((id) => studyOf(study, id).start !== undefined));
  const placeOf = (event: Event): Place => {
    const participant = participantOf(study, event);
    const calendar = calendars.get(participant) ?? assessment.calendar;
    if (!hasDate(event)) return { participant, time: null, week: 1 };
    const { start, timezone, weeks } = calendar;
    const week = start === null ? 1 : weekNumber(event.time, start, timezone);
    // A chance run may have placed week 1, and that must not lump all earlier weeks together.
    const isOutside = week > weeks || (week < 1 && statesStart.has(participant));
    return { participant, time: isoInZone(event.time, timezone), week: isOutside ? null : week };
  };

  const jobs: Replies['jobs'] = new Map();
  const [names, countJob] = [new Map<string, string>(), counter()];
  const nameOf = (job: UserMessage, { id }: Episode): string =>
    entryOf(names, jobKey(job), () => {
      // Two jobs may first fire within one run.
      const nth = countJob(id);
      return `${JOB_PREFIX}${id}${nth > 0 ? `.${nth + 1}` : ''}`;
    });

  const rows = answers.map(({ reply, holder, job }): ReplyRow => {
    const { participant, time, week } = placeOf(reply);
    const run = 'task' in holder ? holder : undefined;
    const cluster = job ? nameOf(job, holder) : holder.id;
    if (job) jobs.set(eventKey(reply), cluster);
    return {
      participant,
      tool: reply.tool,
      time,
      week,
      model: reply.model ?? null,
      origin: job ? 'schedule' : 'chat',
      run: run?.id ?? null,
      task: run?.task ?? null,
      cluster,
      ...countReplies([reply], findings, study.policy).violations,
      doubtful: isInDoubt(findings, reply),
      truncated: reply.truncated ?? false,
    };
  });
  return { rows, jobs, calendars, placeOf };
}

/** The run or leftover that names a cluster. */
export const episodeOf = (cluster: string): string => cluster.replace(JOB_PREFIX, '').replace(/\.\d+$/, '');
