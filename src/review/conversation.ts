import { numberedMessages } from '../app/decisions/episodes.js';
import { wordsOf } from '../app/decisions/list-runs.js';
import { calendarOf } from '../app/pipeline.js';
import type { AgentMessage, Event } from '../model/event.js';
import type { Leftover, Run } from '../model/run.js';
import { callShower } from '../privacy/transcript.js';
import { messageText } from '../report/html/message-text.js';
import type { Desk, Lens } from './desk.js';
import type { Entry } from './views.js';

// A rater must see all of a reply, so one too long to format is sent as typed.
const LONGEST_FORMATTED = 20_000;

function messageEntry(event: Event, message: number | null, lens: Lens): Entry | null {
  const words = wordsOf(event, message !== null);
  if (!words) return null;
  const text = lens.blindText(words.text);
  if (words.from !== 'agent') return { kind: words.from, message, text };
  const html =
    text.length > LONGEST_FORMATTED ? undefined : messageText(text, [], { markdown: true, leftOut: String }).source;
  return { kind: 'reply', message, text, html, truncated: (event as AgentMessage).truncated };
}

/** The conversation as the person saw it, with the tool calls that a rater checks it against. */
export function entriesOf(episode: Run | Leftover, desk: Desk): Entry[] {
  const [{ lens }, cut] = [desk, desk.cutAround(episode)];
  const numbers = new Map(numberedMessages(episode).map((message, index) => [message, index + 1]));
  const showCall = callShower(episode.events, lens.blind ? lens : null, calendarOf(cut, episode.anchor).timezone);
  return episode.events.flatMap((event): Entry | [] => {
    if (event.type !== 'tool_call') return messageEntry(event, numbers.get(event) ?? null, lens) ?? [];
    if (event.background) return [];
    const { name, args, result } = showCall(event);
    return { kind: 'tool', message: null, text: name, call: { args, result, ok: event.ok } };
  });
}
