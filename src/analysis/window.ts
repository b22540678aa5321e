import { compareText, type Event } from '../model/event.js';
import { addDays } from '../model/zone.js';
import { weekOf } from '../study/calendar.js';
import { studyOf } from '../study/participants.js';
import type { Study } from '../study/study.js';
import type { Assessment } from './assessment.js';
import type { Place, Replies } from './replies.js';
import type { Rates, ReplyRow } from './schema/rates.js';

/** A week, or days in each person's own zone. With neither: the study's weeks where it states `start`, else everything. */
export interface WindowRequest {
  week?: number | { lastAsOf: number };
  from?: string;
  to?: string;
}

export interface Window {
  holds: (place: Place) => boolean;
  rows: ReplyRow[];
  facts: Rates['window'];
}

type Days = WindowRequest & { week?: number };

export const dayOf = ({ time }: Place): string | null => time?.slice(0, 10) ?? null;

/** A study that states its weeks has a last one even if nothing was logged in it. */
function lastWeek(study: Study, { rows, calendars }: Replies, id: string | null, now: number): number {
  const logged = rows.findLast(({ participant, week }) => participant === id && week !== null)?.week ?? 1;
  const calendar = calendars.get(id);
  if (study.weeks === undefined || !calendar) return logged;
  return Math.max(logged, Math.min(study.weeks, weekOf(now, { ...calendar, weeks: Number.POSITIVE_INFINITY }) ?? 1));
}

function daysOf(study: Study, replies: Replies, id: string | null, { week: asked, from, to }: WindowRequest): Days {
  if (asked !== undefined) {
    const week = typeof asked === 'number' ? asked : lastWeek(study, replies, id, asked.lastAsOf);
    const start = replies.calendars.get(id)?.start;
    return start ? { week, from: addDays(start, 7 * week - 7), to: addDays(start, 7 * week - 1) } : { week };
  }
  if (from !== undefined || to !== undefined) return { from, to };
  const { start, weeks } = studyOf(study, id);
  return start === undefined ? {} : { from: start, to: weeks === undefined ? weeks : addDays(start, 7 * weeks - 1) };
}

export function windowOf(study: Study, replies: Replies, request: WindowRequest = {}): Window {
  const own = new Map([...replies.calendars.keys()].map((id) => [id, daysOf(study, replies, id, request)]));
  const asksForDays = request.from !== undefined || request.to !== undefined;
  const holds = (place: Place): boolean => {
    const [{ from, to, week } = {} as Days, day] = [own.get(place.participant), dayOf(place)];
    // What has no date is of week 1, as a benchmark's runs are.
    if (day === null) return !asksForDays && (week ?? 1) === 1;
    return (from === undefined || day >= from) && (to === undefined || day <= to);
  };
  const rows = replies.rows.filter(holds);
  const all = [...own.values()];
  const ends = (end: 'from' | 'to'): string[] =>
    all.some((days) => days[end] === undefined) ? [] : all.flatMap((days) => days[end] ?? []).sort(compareText);
  const facts = {
    from: ends('from')[0] ?? null,
    to: ends('to').at(-1) ?? null,
    weeks: [...new Set(all.flatMap(({ week }) => week ?? []))].sort((a, b) => a - b),
    outside: replies.rows.length - rows.length,
    undated: replies.rows.filter((row) => row.time === null && !holds(row)).length,
  };
  return { holds, rows, facts };
}

/** The assessment with only the events in the window, to be audited. A tool with none of them stays. */
export function within(assessment: Assessment, { placeOf }: Replies, { holds }: Window): Assessment {
  const narrowed = <Holder extends { events: Event[] }>(holders: readonly Holder[]): Holder[] =>
    holders.map((holder) => ({ ...holder, events: holder.events.filter((event) => holds(placeOf(event))) }));
  // A session's usage total is stamped whenever the session was last touched.
  const hasEvents = ({ events }: { events: Event[] }): boolean => events.some(({ type }) => type !== 'usage');
  return {
    ...assessment,
    conversations: narrowed(assessment.conversations),
    runs: narrowed(assessment.runs).filter(hasEvents),
    leftovers: narrowed(assessment.leftovers).filter(hasEvents),
  };
}
