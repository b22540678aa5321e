import { type Conversation, type Event, type Usage, usageOfCall } from '../model/event.js';
import type { Run } from '../model/run.js';
import { sumOf } from '../stats/numbers.js';
import { delegates, subagentsByEvent } from './subagents.js';
import type { ReportRun } from './types.js';

const MOST_LEVELS = 8;

type Spending = Pick<ReportRun, 'tokens' | 'costUsd'>;

const tokensOf = (usage: Usage): number =>
  usage.input + usage.output + (usage.cacheRead ?? 0) + (usage.cacheWrite ?? 0);

function spendingOf(records: readonly Usage[] | null): Spending {
  if (records === null || records.length === 0) return { tokens: null, costUsd: null };
  const isPriced = records.every(({ costUsd }) => costUsd !== undefined);
  return { tokens: sumOf(records, tokensOf), costUsd: isPriced ? sumOf(records, (usage) => usage.costUsd ?? 0) : null };
}

const isAgentsWork = (event: Event): boolean =>
  !event.background && (event.type === 'agent_message' || event.type === 'tool_call');

/**
 * The usage of each model call, or null if some is missing. A reply may lack its own where the same turn has a record
 * apart from any reply, as when a tool sends the reply.
 */
function usageByCall({ events }: Run): Usage[] | null {
  const records: Usage[] = [];
  const newTurn = (): Record<'worked' | 'recorded' | 'bareReply' | 'recordApart', boolean> => ({
    worked: false,
    recorded: false,
    bareReply: false,
    recordApart: false,
  });
  let turn = newTurn();
  const isKnown = (): boolean => (turn.bareReply ? turn.recordApart : turn.recorded || !turn.worked);
  for (const event of events) {
    if (event.background) continue;
    // A message sent while the agent is still at work does not end the turn.
    if (event.type === 'user_message' && (turn.recorded || turn.bareReply)) {
      if (!isKnown()) return null;
      turn = newTurn();
    }
    const isShown = event.type === 'agent_message' && event.delivered && event.text !== '';
    const usage = usageOfCall(event);
    if (usage) records.push(usage);
    turn.worked ||= isAgentsWork(event);
    turn.recorded ||= Boolean(usage);
    turn.bareReply ||= isShown && !usage;
    turn.recordApart ||= !isShown && Boolean(usage);
  }
  return isKnown() ? records : null;
}

interface Session {
  total: Usage;
  /** How many messages and tool calls the total covers. */
  work: number;
}

const sessionKey = ({ tool, session }: Event): string => `${tool}\n${session}`;

function sessionTotals(conversations: readonly Conversation[]): Map<string, Session> {
  const sessions = new Map<string, Session>();
  for (const { events } of conversations) {
    for (const event of events) {
      if (event.type !== 'usage' || event.scope !== 'session') continue;
      // A running total may have been read several times as it grew.
      const known = sessions.get(sessionKey(event));
      if (!known || tokensOf(event.usage) >= tokensOf(known.total)) {
        sessions.set(sessionKey(event), { total: event.usage, work: 0 });
      }
    }
  }
  for (const { events } of sessions.size > 0 ? conversations : []) {
    for (const event of events) {
      const session = isAgentsWork(event) ? sessions.get(sessionKey(event)) : undefined;
      if (session) session.work++;
    }
  }
  return sessions;
}

/** The totals of a run's sessions, if each of them did nothing but this run. */
function usageBySession(run: Run, sessions: ReadonlyMap<string, Session>): Usage[] | null {
  const work = new Map<Session, number>();
  for (const event of run.events) {
    if (!isAgentsWork(event)) continue;
    const session = sessions.get(sessionKey(event));
    if (!session) return null;
    work.set(session, (work.get(session) ?? 0) + 1);
  }
  return [...work].every(([session, own]) => own === session.work) ? [...work.keys()].map(({ total }) => total) : null;
}

const plus = (a: Spending, b: Spending): Spending => ({
  tokens: a.tokens === null || b.tokens === null ? null : a.tokens + b.tokens,
  costUsd: a.costUsd === null || b.costUsd === null ? null : a.costUsd + b.costUsd,
});

/** By model call where that is complete, else by session, and never both. */
function eitherOf(calls: Usage[] | null, totals: () => Usage[] | null): Spending {
  const byCall = spendingOf(calls);
  if (byCall.costUsd !== null) return byCall;
  const bySession = spendingOf(totals());
  return { tokens: byCall.tokens ?? bySession.tokens, costUsd: bySession.costUsd };
}

/** What a run used, with its subagents. Unknown where the logs lack the session of one. */
export function createMeter(conversations: readonly Conversation[]): (run: Run) => Spending {
  const sessions = sessionTotals(conversations);
  const subagents = subagentsByEvent(conversations);
  function withSubagents(own: Spending, events: readonly Event[], depth = 0): Spending {
    const started =
      subagents.size > 0 && depth < MOST_LEVELS ? events.flatMap((event) => subagents.get(event) ?? []) : [];
    if (started.length === 0 && events.some(delegates)) return spendingOf(null);
    return started.reduce((sum, work) => {
      const total = sessions.get(sessionKey(work[0] as Event))?.total;
      const used = eitherOf(
        work.flatMap((event) => usageOfCall(event) ?? []),
        () => (total ? [total] : null),
      );
      return plus(sum, withSubagents(used, work, depth + 1));
    }, own);
  }
  return (run) => {
    const own = eitherOf(usageByCall(run), () => (sessions.size > 0 ? usageBySession(run, sessions) : null));
    return withSubagents(
      own,
      run.events.filter(({ background }) => !background),
    );
  };
}
