import { readJsonLines } from '../../io/json-lines.js';
import type { Event } from '../../model/event.js';
import type { Family } from '../../model/family.js';
import { derivedId } from '../../model/ids.js';
import { asName, asNumber, asObject, asText, isObject, type JsonObject } from '../../model/json.js';
import { counter, entryOf } from '../../model/remembering.js';
import { parseInstant } from '../../model/time.js';
import { resultText, textOf } from '../content.js';
import { shownText } from '../reply-text.js';
import { senderFrom } from '../sender.js';
import type { LogFile, ReadContext, Source } from '../source.js';
import { Transcript } from '../transcript.js';
import { GATEWAY_HOOKS, PLUGIN_HOOKS, SHELL_HOOKS } from './families.js';
import { tokensIn } from './ledgers.js';
import { timeInSessionId } from './session.js';
import { HERMES, HERMES_FILES, HermesTurns, sessionKind } from './turns.js';

const FORMAT = 'hermes-hooks';
const GATEWAY_EVENT = /^(?:agent:(?:start|step|end)|session:(?:start|end|reset)|gateway:startup|command:.+)$/;
const PLUGIN_EVENT = /^(?:(?:pre|post)_\w+|on_session_\w+|api_request_error)$/;
const GATEWAY_CUT = 500;
const RESPONSE_CUT = 8000;
// A shell hook gets objects as Python prints them.
const PRINTED_CONTENT = /\bcontent=(?:'((?:[^'\\]|\\.){0,100000})'|"((?:[^"\\]|\\.){0,100000})")/s;
const PYTHON_ESCAPE = /\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|U(000[0-9a-f]{5})|(.))/gs;
const ESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** One call of a hook. Hermes writes no such log itself, so the names around the payload vary with the script. */
interface Payload {
  family: Family;
  name: string;
  fields: JsonObject;
}

function payloadOf(record: JsonObject): Payload | undefined {
  const name = asText(record.hook_event_name ?? record.hook ?? record.event_type ?? record.event ?? record.type) ?? '';
  if ('hook_event_name' in record && 'extra' in record) {
    return { family: SHELL_HOOKS, name, fields: { ...record, ...asObject(record.extra), args: record.tool_input } };
  }
  if (PLUGIN_EVENT.test(name) && 'kwargs' in record) {
    return { family: PLUGIN_HOOKS, name, fields: asObject(record.kwargs) };
  }
  const fields = { ...record, ...asObject(record.context ?? record.ctx ?? record.data ?? record.payload) };
  const isHermes = 'session_id' in fields || 'platform' in fields;
  return GATEWAY_EVENT.test(name) && isHermes ? { family: GATEWAY_HOOKS, name, fields } : undefined;
}

/** Python counts characters, where `length` counts an emoji as two. */
const reaches = (text: string, limit: number): boolean => text.length >= limit && [...text].length >= limit;

const isCut = (text: string): boolean => reaches(text, GATEWAY_CUT) && !reaches(text, GATEWAY_CUT + 1);

function replyOf({ assistant_message: message, response }: JsonObject): { text: string; truncated?: true } {
  if (isObject(message)) return { text: textOf(message.content) };
  const printed = PRINTED_CONTENT.exec(asText(message) ?? '');
  if (printed) {
    const text = (printed[1] ?? printed[2] ?? '').replace(PYTHON_ESCAPE, (_, byte, unit, point, letter) =>
      letter ? (ESCAPED[letter] ?? letter) : String.fromCodePoint(Number.parseInt(byte ?? unit ?? point, 16)),
    );
    return { text };
  }
  const text = textOf(asObject(asObject(response).assistant_message).content);
  return reaches(text, RESPONSE_CUT) ? { text, truncated: true } : { text };
}

/** One session's hook calls. */
class HookedSession {
  /** Hermes reviews its own work under the person's session id, while she may already be talking again. */
  private readonly reviewTurns = new Set<unknown>();
  private asked = false;
  private lastReply = '';

  constructor(readonly turns: HermesTurns) {}

  read(id: string, { name, fields }: Payload): void {
    const { turns } = this;
    const { transcript } = turns;
    if (fields.turn_id)
      transcript.background = this.reviewTurns.has(fields.turn_id) || sessionKind('', fields.platform) === 'unseen';
    turns.model = asText(fields.model) ?? turns.model;
    const sender = senderFrom({ platform: fields.platform, id: fields.sender_id ?? fields.user_id });
    if (sender) turns.peer = { sender };
    const closesTurn = name === 'post_llm_call' || name === 'agent:end';
    // A script may listen to the last hook of a turn alone, which repeats the request.
    if (name === 'pre_llm_call' || name === 'agent:start' || (closesTurn && !this.asked && !transcript.background)) {
      const text = textOf(fields.user_message ?? fields.message);
      turns.addPrompt(`${id}.p`, text, { truncated: name.startsWith('agent:') && isCut(text) });
      if (transcript.background && fields.turn_id) this.reviewTurns.add(fields.turn_id);
      else [this.asked, this.lastReply] = [true, ''];
    }
    if (name === 'post_api_request') {
      const { text, truncated } = replyOf(fields);
      if (!transcript.background) this.lastReply = text;
      turns.addReply(
        id,
        text,
        { truncated, usage: tokensIn(asObject(fields.usage)) },
        Boolean(fields.assistant_tool_call_count),
      );
    } else if (closesTurn) this.closeTurn(id, textOf(fields.assistant_response ?? fields.response), name);
    else if (name === 'post_tool_call') {
      const callId = asName(fields.tool_call_id);
      turns.startCall(id, { name: asText(fields.tool_name) ?? 'unknown', callId, args: fields.args ?? undefined });
      turns.addResult(id, callId, resultText(fields.result), asNumber(fields.duration_ms));
    } else if (name === 'api_request_error') {
      const text = asText(asObject(fields.error).message ?? fields.error ?? fields.reason) ?? '';
      transcript.add(id, { type: 'error', text, kind: 'provider' });
    } else if (name === 'on_session_reset' || name === 'session:reset') {
      transcript.background = false;
      transcript.add(id, { type: 'reset' });
    } else if (name.startsWith('command:')) turns.addPrompt(id, `/${name.slice(8)} ${asText(fields.args) ?? ''}`);
  }

  private closeTurn(id: string, text: string, hook: string): void {
    if (this.turns.transcript.background && this.reviewTurns.size > 0) return;
    const [now, before] = [shownText(text), shownText(this.lastReply)];
    const said = now === before || (before !== '' && now.startsWith(before.slice(0, GATEWAY_CUT)));
    if (!said) this.turns.addReply(id, text, { truncated: (hook === 'agent:end' && isCut(text)) || undefined });
    this.asked = false;
  }
}

async function* readPayloads(file: LogFile, context: ReadContext): AsyncGenerator<Event[]> {
  const sessions = new Map<string, HookedSession>();
  // A command or a reset names the sender, and not the session.
  const sessionOfSender = new Map<string, string>();
  const countRepeat = counter();
  for await (const lines of readJsonLines(file.bytes(), context.unreadable)) {
    const events: Event[] = [];
    for (const { line, record } of lines) {
      const payload = payloadOf(record);
      if (!payload) context.unreadable(line, ['missing_field', 'hook_event_name']);
      if (!payload) continue;
      const { family, name, fields } = payload;
      const sender = `${asText(fields.platform) ?? ''}:${asName(fields.user_id) ?? ''}`;
      const session = asName(fields.old_session_id ?? fields.session_id) ?? sessionOfSender.get(sender) ?? sender;
      sessionOfSender.set(sender, session);
      const hooked = entryOf(sessions, session, () => {
        const chat = family === GATEWAY_HOOKS && fields.user_id ? sender : undefined;
        const transcript = new Transcript({ tool: HERMES, session, chat, format: FORMAT, file: file.name });
        return new HookedSession(
          new HermesTurns(transcript, sessionKind(session, fields.platform), asText(fields.model)),
        );
      });
      const written = record.ts ?? record.timestamp ?? record.time ?? record.at;
      const said = textOf(fields.user_message ?? fields.message);
      const facts = [written, fields.turn_id, fields.api_request_id, fields.tool_call_id].map(
        (fact) => asName(fact) ?? '',
      );
      const key = derivedId(family.prefix, session, name, said, ...facts);

      const { transcript } = hooked.turns;
      const [at, began] = [parseInstant(written, context.timezone), timeInSessionId(session, context.timezone)];
      transcript.facts.zone = (at ?? began)?.zone;
      transcript.moveTo(line, at?.time, began?.time);
      hooked.read(`${key}.${countRepeat(key)}`, payload);
      for (const event of transcript.take()) events.push(event);
    }
    yield events;
  }
}

export const hermesHookPayloads: Source = {
  format: FORMAT,
  description: HERMES_FILES,
  families: [PLUGIN_HOOKS, SHELL_HOOKS, GATEWAY_HOOKS],
  recognises: ({ samples }) => samples.some(payloadOf),
  read: readPayloads,
};
