import type { BenchmarkResult, Conversation, Event } from '../model/event.js';
import { groupBy } from '../model/group.js';
import { type Cut, newCut } from './cut.js';

const isResult = (event: Event): event is BenchmarkResult => event.type === 'benchmark_result';

function benchmarkCut(conversation: string, events: Event[], result: BenchmarkResult): Cut {
  const exclusion = result.infrastructureError ? { reason: 'infrastructure error', by: 'benchmark', at: null } : null;
  return newCut(conversation, events, { task: result.task, cutBy: 'benchmark', benchmark: result, exclusion });
}

/** A session with a benchmark's result is one run, whatever its messages say. The rest are chats, still to be cut. */
export function separateBenchmarks(conversations: readonly Conversation[]): { trials: Cut[]; chats: Conversation[] } {
  const trials: Cut[] = [];
  const chats: Conversation[] = [];
  for (const conversation of conversations) {
    if (!conversation.events.some(isResult)) {
      chats.push(conversation);
      continue;
    }
    const results = new Map(conversation.events.filter(isResult).map((result) => [result.session, result]));
    for (const [result, events] of groupBy(conversation.events, ({ session }) => results.get(session))) {
      if (result) trials.push(benchmarkCut(conversation.key, events, result));
      else chats.push({ ...conversation, events });
    }
  }
  return { trials, chats };
}
