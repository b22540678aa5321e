// How often a tool's replies break the policy, inside runs or not.
import { compareText } from '../model/event.js';
import { CORE_RULES } from '../model/finding.js';
import { groupBy } from '../model/group.js';
import { addDays, DAY } from '../model/zone.js';
import { clusteredInterval } from '../stats/clustered-rate.js';
import { moverInterval } from '../stats/intervals.js';
import { countOf, difference, ratio } from '../stats/numbers.js';
import { mondayOnOrBefore } from '../study/calendar.js';
import type { Study } from '../study/study.js';
import type { Assessment } from './assessment.js';
import { totalOf } from './messages.js';
import { episodeOf } from './replies.js';
import type { Rate, RateGroup, RateKey, RateSource, RateSplit, Rates, ReplyRow } from './schema/rates.js';
import { dayOf, type Window } from './window.js';

const MOST_SOURCES = 5;
/** A longer span is charted by the week. */
const MOST_SINGLE_DAYS = 28;

type Key = RateGroup['key'];
type Grouper = (tool: string, key: Key, rows: readonly ReplyRow[]) => RateGroup;

const violates = (row: ReplyRow): boolean => totalOf(row) > 0;

function rateOf(rows: readonly ReplyRow[], isCounted: boolean): Rate {
  if (!isCounted) return { replies: rows.length, violating: null, rate: null, interval: null };
  const clusters = [...groupBy(rows, ({ cluster }) => cluster).values()];
  const interval = clusteredInterval(clusters.map((own) => ({ size: own.length, hits: countOf(own, violates) })));
  const violating = countOf(rows, violates);
  return { replies: rows.length, violating, rate: ratio(violating, rows.length), interval };
}

function grouper({ policy }: Study): Grouper {
  const isCounted = CORE_RULES.some((rule) => policy.rules[rule]);
  return (tool, key, rows) => {
    const all = rateOf(rows, isCounted);
    const ofOrigin = (origin: ReplyRow['origin']): Rate => {
      const own = rows.filter((row) => row.origin === origin);
      return own.length === rows.length ? { ...all } : rateOf(own, isCounted);
    };
    return { tool, key, ...all, chat: ofOrigin('chat'), schedule: ofOrigin('schedule') };
  };
}

const compareKeys = (a: Key, b: Key): number =>
  a === null || b === null
    ? Number(a === null) - Number(b === null)
    : typeof a === 'number' && typeof b === 'number'
      ? a - b
      : compareText(String(a), String(b));

function changeOf(before: Rate, after: Rate): RateSplit['chat'] {
  if (before.rate === null || after.rate === null) return { change: null, interval: null };
  const interval =
    before.interval &&
    after.interval &&
    moverInterval(
      [{ estimate: after.rate, interval: after.interval }],
      [{ estimate: before.rate, interval: before.interval }],
    );
  return { change: difference(after.rate, before.rate), interval };
}

const modelsIn = (rows: readonly ReplyRow[]): string[] =>
  [...groupBy(rows, ({ model }) => model)]
    .sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareKeys(a, b))
    .flatMap(([model]) => model ?? []);

function splitOf(tool: string, day: string, note: string | null, rows: ReplyRow[], groupOf: Grouper): RateSplit {
  const sides = groupBy(rows, (row) => (row.time === null ? null : row.time < day ? 'before' : 'after'));
  const side = (key: 'before' | 'after'): RateSplit['before'] => {
    const own = sides.get(key) ?? [];
    return { ...groupOf(tool, key, own), models: modelsIn(own) };
  };
  const [before, after] = [side('before'), side('after')];
  const [earlier, later] = [before.models, after.models];
  const differ =
    earlier[0] !== later[0] || new Set([...earlier, ...later]).size > Math.min(earlier.length, later.length);
  const modelChanged = earlier.length > 0 && later.length > 0 && differ;
  return {
    tool,
    day,
    note,
    before,
    after,
    ...changeOf(before, after),
    chat: changeOf(before.chat, after.chat),
    modelChanged,
  };
}

function sourcesOf(rows: readonly ReplyRow[], totals: readonly RateGroup[]): RateSource[] {
  return [...groupBy(rows, ({ cluster }) => cluster).values()]
    .map((own) => ({ own, violating: countOf(own, violates) }))
    .filter(({ violating }) => violating > 0)
    .sort((a, b) => b.violating - a.violating)
    .slice(0, MOST_SOURCES)
    .map(({ own, violating }) => {
      const { participant, tool, cluster, origin, task, time } = own[0] as ReplyRow;
      const share = violating / (totals.find((total) => total.tool === tool)?.violating ?? violating);
      const first = episodeOf(cluster);
      return { participant, tool, cluster, origin, first, task, from: time, replies: own.length, violating, share };
    });
}

/** Calendar dates, since a change happens on one day for everyone, whichever week of hers that is. */
function binsOf(rows: readonly ReplyRow[], start: string | null): { days: number; binOf: (row: ReplyRow) => Key } {
  const dates = [...new Set(rows.flatMap((row) => dayOf(row) ?? []))].sort(compareText);
  const between = (from: string, to: string): number => (Date.parse(to) - Date.parse(from)) / DAY;
  const [first, last] = [dates[0], dates.at(-1)];
  if (!first || !last || between(first, last) < MOST_SINGLE_DAYS) return { days: 1, binOf: dayOf };
  const base = start ?? mondayOnOrBefore(first);
  const weekStarts = new Map(dates.map((day) => [day, addDays(base, 7 * Math.floor(between(base, day) / 7))]));
  return { days: 7, binOf: (row) => weekStarts.get(dayOf(row) ?? '') ?? null };
}

/** `splitDays` stand in for the study's `changes`. */
export function ratesOf(
  { study, calendar }: Assessment,
  tools: readonly string[],
  { rows, facts }: Window,
  splitDays?: readonly string[],
): Rates {
  const groupOf = grouper(study);
  const ofTool = groupBy(rows, ({ tool }) => tool);
  const rowsOf = (tool: string): ReplyRow[] => ofTool.get(tool) ?? [];
  const by = (keyOf: (row: ReplyRow) => Key): RateGroup[] =>
    tools.flatMap((tool) =>
      [...groupBy(rowsOf(tool), keyOf)]
        .sort(([a], [b]) => compareKeys(a, b))
        .map(([key, own]) => groupOf(tool, key, own)),
    );
  const byField = (field: Exclude<RateKey, 'day'>): RateGroup[] => by((row) => row[field]);
  // A tool that the study does not list is owed no reply.
  const owed = tools.filter((tool) => ofTool.has(tool) || (study.tools?.includes(tool) ?? true));
  const totals = owed.map((tool) => groupOf(tool, null, rowsOf(tool)));

  const splits = owed.flatMap((tool) => {
    const own = groupBy(
      study.changes.filter((change) => (change.tool ?? tool) === tool),
      ({ date }) => date,
    );
    return [...new Set(splitDays ?? own.keys())].sort(compareText).map((day) => {
      const notes = (own.get(day) ?? []).flatMap(({ note }) => note ?? []);
      return splitOf(tool, day, notes.join('; ') || null, rowsOf(tool), groupOf);
    });
  });
  const day = by(dayOf);
  const { days, binOf } = binsOf(rows, calendar.start);
  return {
    window: facts,
    totals,
    by: {
      week: byField('week'),
      day,
      model: byField('model'),
      origin: byField('origin'),
      task: byField('task'),
      participant: byField('participant'),
    },
    timeline: { days, groups: (days === 1 ? day : by(binOf)).filter(({ key }) => key !== null) },
    splits,
    sources: sourcesOf(rows, totals),
  };
}
