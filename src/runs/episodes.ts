import { anchorOf, compareEvents, type Event, hasDate, isReply } from '../model/event.js';
import { runIdOf } from '../model/ids.js';
import { counter, remembering } from '../model/remembering.js';
import type { Episode, Leftover, Run } from '../model/run.js';
import { type Calendar, settleCalendar, weekOf } from '../study/calendar.js';
import type { Study } from '../study/study.js';
import { plannedIn } from '../study/study-file.js';
import type { Cut } from './cut.js';
import { isRequest, isTurn } from './exchanges.js';
import type { MarkerReader } from './markers.js';

export interface Episodes {
  calendar: Calendar;
  /** In order of their start. */
  runs: Run[];
  leftovers: Leftover[];
}

/** The event that names a run. Markers come last, since one source may hold them and another not. */
export function firstMessage(events: readonly Event[], reader: MarkerReader): Event {
  const first =
    events.find((event) => isRequest(event, reader)) ??
    events.find(isReply) ??
    events.find(({ type }) => type === 'user_message') ??
    events[0];
  if (!first) throw new Error('A cut has no events.');
  return first;
}

const dateOf = (cut: Cut, first: Event): number | null => (cut.benchmark || !hasDate(first) ? null : first.time);

/** A cut with what its events say of it. They are read in the order of the log, which is much faster than by time. */
interface Measured extends Pick<Episode, 'anchor' | 'turns' | 'startedAt' | 'endedAt'> {
  cut: Cut;
  first: Event;
  time: number;
}

function measure(cut: Cut, reader: MarkerReader): Measured {
  const first = firstMessage(cut.events, reader);
  let turns = 0;
  let last = first;
  for (const event of cut.events) {
    const turn = isTurn(event, reader);
    if (turn) turns++;
    if ((turn || isReply(event)) && event.time >= last.time) last = event;
  }
  const startedAt = dateOf(cut, first);
  const endedAt = startedAt === null || first.untimed || last.untimed ? null : last.time;
  return { cut, first, time: first.time, anchor: anchorOf(first), turns, startedAt, endedAt };
}

function toEpisode({ cut, anchor, turns, startedAt, endedAt }: Measured, calendar: Calendar): Run | Leftover {
  const { conversation, events, confidence, reason, confirmed, task, cutBy, exclusion, benchmark, nearestTask } = cut;
  const week = startedAt === null ? 1 : weekOf(startedAt, calendar);
  const [id, { tool }] = [runIdOf(anchor), anchor];
  const episode = {
    id,
    anchor,
    tool,
    conversation,
    events,
    week,
    startedAt,
    endedAt,
    turns,
    confidence,
    reason,
    confirmed,
  };
  return Object.assign(
    episode,
    task === null ? { nearestTask, possibleRun: null } : { task, repeat: 0, cutBy, exclusion, benchmark },
  );
}

function madeUp(run: Run, { countIn }: Cut, calendar: Calendar): Run {
  if (!countIn || countIn.week === run.week || countIn.week > calendar.weeks) return run;
  const { week, ...decided } = countIn;
  return { ...run, week, madeUp: { ...decided, from: run.week } };
}

/** A benchmark's trial gives the repeat; two results for one trial still get a number each. */
function numberRepeats(runs: readonly Run[]): void {
  const cellsOf = remembering((_tool: string) => remembering((_task: string) => new Map<number | null, number>()));
  const trialOf = (run: Run): number => run.benchmark?.trial ?? 0;
  for (const run of runs.toSorted((a, b) => trialOf(a) - trialOf(b))) {
    const latest = cellsOf(run.tool)(run.task);
    run.repeat = Math.max(latest.get(run.week) ?? 0, trialOf(run)) + 1;
    latest.set(run.week, run.repeat);
  }
}

/** Below one chance in ten, a leftover is not worth a researcher's look. */
const WORTH_A_LOOK = 0.1;

interface Doubt {
  leftover: Leftover;
  task: string;
  probability: number;
}

/** Gives each planned run that is missing to the leftover that is likeliest to be it. */
function markPossibleRuns(doubts: Doubt[], runs: readonly Run[], study: Study): void {
  if (doubts.length === 0) return;
  const cellOf = ({ tool, week }: Run | Leftover, task: string): string => `${tool}\n${week}\n${task}`;
  const fill = counter();
  for (const run of runs) if (!run.exclusion) fill(cellOf(run, run.task));
  for (const { leftover, task, probability } of doubts.sort((a, b) => b.probability - a.probability)) {
    const listed = study.tasks.find(({ id }) => id === task);
    const planned = listed ? plannedIn(listed, leftover.week ?? 0) : 0;
    if (leftover.week !== null && fill(cellOf(leftover, task)) < planned) leftover.possibleRun = { task, probability };
  }
}

/** Gives every cut its id, times and week, and every run its repeat. */
export function placeCuts(cuts: readonly Cut[], study: Study, timezone: string, reader: MarkerReader): Episodes {
  const ordered = cuts
    .map((cut) => measure(cut, reader))
    .sort((a, b) => a.time - b.time || compareEvents(a.first, b.first));
  const starts = ordered.flatMap(({ cut, anchor, startedAt }) =>
    cut.task === null || startedAt === null || cut.countIn ? [] : { tool: anchor.tool, time: startedAt },
  );
  const calendar = settleCalendar(study, timezone, starts);
  const runs: Run[] = [];
  const leftovers: Leftover[] = [];
  const doubts: Doubt[] = [];
  for (const measured of ordered) {
    const episode = toEpisode(measured, calendar);
    if ('task' in episode) runs.push(madeUp(episode, measured.cut, calendar));
    else {
      leftovers.push(episode);
      const { nearestTask: task, nearness: probability, confirmed } = measured.cut;
      if (task !== null && probability !== null && probability >= WORTH_A_LOOK && !confirmed) {
        doubts.push({ leftover: episode, task, probability });
      }
    }
  }
  numberRepeats(runs);
  markPossibleRuns(doubts, runs, study);
  return { calendar, runs, leftovers };
}
