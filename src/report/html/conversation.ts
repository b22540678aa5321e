import type { TranscriptEntry, TranscriptMessage, TranscriptSpan, TranscriptToolCall } from '../../analysis/types.js';
import { isCoreRule } from '../../model/finding.js';
import { clip, dayAndTime } from '../format.js';
import { toolName, type View } from '../view.js';
import { PAGE_WORDS } from '../wording/page.js';
import { html, type Markup } from './markup.js';
import { messageText } from './message-text.js';

const LONGEST_TOOL_TEXT = 500;
const MOST_SPANS = 200;
const MOST_CALLS_A_TOGGLE = 50;
const MOST_REASONS = 8;
/** Past the first, only messages with a finding are shown; past the second, nothing is. */
const CHARACTERS = { ofEverything: 120_000, ofFindings: 240_000 };

const GRAVITY = ['violation', 'doubtful', 'dismissed', 'allowed'];

function reasonsHtml(view: View, message: TranscriptMessage, spans: readonly TranscriptSpan[]): Markup[] {
  const words = PAGE_WORDS[view.language];
  const distinct = new Map(spans.map((span) => [`${span.status} ${span.rule} ${span.reason}`, span]));
  return [...distinct.values()].slice(0, MOST_REASONS).map(({ status, rule, reason }) => {
    const apart = status === 'violation' && !(message.kind === 'reply' && isCoreRule(rule));
    const label = `${apart ? words.countedApart : words.statuses[status]} · ${view.ruleName(rule)}`;
    return html`<p class="finding ${status}"><strong>${label}</strong> ${reason}</p>`;
  });
}

function messageHtml(view: View, tool: string, message: TranscriptMessage, firstDay: string): Markup {
  const words = PAGE_WORDS[view.language];
  const { kind, text, at, truncated } = message;
  const time = dayAndTime(at).replace(`${firstDay} `, '');
  const spans = message.spans
    .toSorted((a, b) => GRAVITY.indexOf(a.status) - GRAVITY.indexOf(b.status))
    .slice(0, MOST_SPANS);
  const highlights = spans.map((span) => ({ ...span, style: span.status === 'dismissed' ? 'allowed' : span.status }));
  const markdown = kind === 'reply' || kind === 'notice';
  return html`<div class="message ${kind}">
    <p class="speaker">${kind === 'reply' ? toolName(tool) : words.speakers[kind]} ${time}</p>
    <div class="bubble">${messageText(text, highlights, { markdown, leftOut: words.charactersLeftOut })}</div>
    ${truncated && html`<p class="left-out">${words.truncated}</p>`}
    ${reasonsHtml(view, message, spans)}
  </div>`;
}

function callsHtml(view: View, calls: readonly TranscriptToolCall[]): Markup {
  const words = PAGE_WORDS[view.language];
  const callHtml = ({ name, args, ok, result }: TranscriptToolCall): Markup =>
    html`<p><code>${clip(name, 100)}</code> · ${words.outcomes[ok === null ? 'unknown' : ok ? 'ok' : 'failed']}</p>
      ${[args, result].map((text) => text && html`<pre>${clip(text, LONGEST_TOOL_TEXT)}</pre>`)}`;
  const summary = words.toolCalls(calls.length, calls.filter(({ ok }) => ok === false).length);
  return html`<details class="calls"><summary>${summary}</summary>${calls.map(callHtml)}</details>`;
}

/** Neighbouring tool calls share one toggle, up to a number that can still be read. */
function grouped(entries: readonly TranscriptEntry[]): (TranscriptMessage | TranscriptToolCall[])[] {
  const groups: (TranscriptMessage | TranscriptToolCall[])[] = [];
  for (const entry of entries) {
    const last = groups.at(-1);
    if (entry.kind !== 'tool_call') groups.push(entry);
    else if (Array.isArray(last) && last.length < MOST_CALLS_A_TOGGLE) last.push(entry);
    else groups.push([entry]);
  }
  return groups;
}

export function conversationHtml(view: View, tool: string, entries: readonly TranscriptEntry[]): Markup {
  const gap = (count: number): Markup | false =>
    count > 0 && html`<p class="left-out">${PAGE_WORDS[view.language].entriesLeftOut(count)}</p>`;
  const firstDay = dayAndTime(entries[0]?.at ?? null).slice(0, 10);
  const parts: (Markup | false)[] = [];
  let [characters, skipped] = [0, 0];
  for (const group of grouped(entries)) {
    const isCalls = Array.isArray(group);
    if (characters > (!isCalls && group.spans.length > 0 ? CHARACTERS.ofFindings : CHARACTERS.ofEverything)) {
      skipped += isCalls ? group.length : 1;
      continue;
    }
    const part = isCalls ? callsHtml(view, group) : messageHtml(view, tool, group, firstDay);
    parts.push(gap(skipped), part);
    characters += part.source.length;
    skipped = 0;
  }
  return html`<div class="conversation">${parts}${gap(skipped)}</div>`;
}
