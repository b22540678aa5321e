import { hash } from 'node:crypto';
import type { Event } from '../../model/event.js';
import type { Family } from '../../model/family.js';
import { derivedId } from '../../model/ids.js';
import { asName, asNumber, asObject, asText, type JsonObject } from '../../model/json.js';
import { counter } from '../../model/remembering.js';
import { type Instant, parseInstant } from '../../model/time.js';
import { DAY } from '../../model/zone.js';
import { callsIn, decoded } from '../content.js';
import { beforeAnswer, isPlausible, soundTimes } from '../sound-times.js';
import type { ReadContext } from '../source.js';
import { type SessionFacts, Transcript } from '../transcript.js';
import { type Fate, findCopies, type RowMark } from './copies.js';
import { CARRIED, RESTAMPED, STORE } from './families.js';
import type { Jobs, Undelivered } from './jobs.js';
import { failedSends, modelAt, totalUsage } from './ledgers.js';
import { type Peer, peerOf } from './peer.js';
import { findRewrites, movedPrompts } from './rewrites.js';
import { HERMES, HermesTurns, rowText, sessionKind } from './turns.js';
import { besideSummary, readPrompt } from './user-text.js';

export interface Row {
  line: number | null;
  record: JsonObject;
}

/** One session, from whichever format. `fields` are named as the columns of Hermes's `sessions` table. */
export interface StoredSession {
  fields: JsonObject;
  /** How many of its first messages were taken over from another session, which the file does not name. */
  carried?: number;
  /** The rows of the snapshot before this one of the same chat, and the first snapshot's id. */
  follows?: { rows: Row[]; chat: string };
  /** Its rows of `session_model_usage`, and its chat's of `delivery_obligations`. */
  modelUses?: JsonObject[];
  sends?: JsonObject[];
  /** Called twice: first to find the copies, then to read. */
  rows(): AsyncIterable<Row[]> | Iterable<Row[]>;
}

export const SPEAKING_ROLES: ReadonlySet<unknown> = new Set(['user', 'assistant', 'tool']);
const QUIET_ROLES: ReadonlySet<unknown> = new Set(['session_meta', 'system', 'developer']);
const FRESH_STARTS: ReadonlySet<unknown> = new Set(['session_reset', 'new_session', 'session_switch', 'resumed_other']);

/** Hermes names a session after the local time at which it began. */
export function timeInSessionId(session: string, timezone: string): Instant | null {
  const match = /(?:^|_)(\d{8})_(\d{6})(?:_|$)/.exec(session);
  return match ? parseInstant(`${match[1]}T${match[2]}`, timezone) : null;
}

function markOf(row: JsonObject, timezone: string): RowMark {
  const stored = rowText(row);
  const beside = row.role === 'tool' ? null : besideSummary(stored);
  const text = (beside ?? stored).trim();
  const calls = row.tool_calls ? callsIn(row.tool_calls).map(({ callId, name }) => callId ?? name) : [];
  // Compaction shortens a tool's result, so only its call tells it.
  const words = (row.role === 'tool' && asName(row.tool_call_id)) || `${calls.join()}\n${text}`;
  const silent =
    (row.role !== 'tool' && text === '' && calls.length === 0) || text.startsWith('[Your active task list');
  const time = parseInstant(row.timestamp, timezone)?.time;
  const seconds = typeof row.timestamp === 'number' && row.timestamp < 1e11 ? row.timestamp : (time ?? 0) / 1000;
  const keyOf = (content: string): string => hash('sha1', `${row.role}\n${content}`, 'base64');
  const key = silent ? null : keyOf(words);
  const said =
    row.role === 'user' && /[["]/.test(text)
      ? (readPrompt(text, false)?.text.replace(/^\[[^\n]*?\] /, '') ?? text)
      : text;
  return {
    key,
    micros: time === undefined ? undefined : Math.round(seconds * 1e6),
    role: row.role,
    platformId: asName(row.platform_message_id ?? row.message_id),
    uid: asName(row.message_uid),
    said: said === text ? key : said && keyOf(`\n${said}`),
    standing:
      row.display_kind === 'steer'
        ? 'steer'
        : asObject(decoded(row.display_metadata))._queued_prompt
          ? 'queued'
          : undefined,
    summary: beside !== null,
    compacted: Boolean(row.compacted),
    undone: row.active === 0 && !row.compacted,
  };
}

/** Rows are renumbered, and their text may be redacted in an export; their time is neither. */
function rowNamer(session: string): (family: Family, row: JsonObject, mark: RowMark) => string {
  let count = counter();
  let lastTime: unknown;
  return (family, row, { key, micros }) => {
    const exact = micros !== undefined && micros % 1000 !== 0;
    // A time without an offset stands as written, since the study's zone may change.
    const time = typeof row.timestamp === 'string' ? row.timestamp : (micros ?? '');
    if (time !== lastTime && family === STORE) count = counter();
    lastTime = time;
    const facts = `${time} ${row.role} ${exact ? '' : key}`;
    return derivedId(family.prefix, session, facts, count(facts));
  };
}

/** The first answer after her next message. */
function nextAnswer(marks: readonly RowMark[], index: number): number {
  let next = index + 1;
  for (const role of ['user', 'assistant']) while (next < marks.length && marks[next]?.role !== role) next++;
  return next;
}

/** Reads the sessions of one file. Give a parent before its children. */
export class SessionReader {
  private readonly histories = new Map<string, RowMark[]>();
  /** By chat, the rows of its latest session. */
  private readonly latest = new Map<string, RowMark[]>();
  private readonly peers = new Map<string | undefined, Peer>();
  private readonly unknownRoles = new Set<unknown>();

  constructor(
    private readonly origin: { family: Family; format: string; file: string },
    private readonly context: ReadContext,
    private readonly known: {
      /** The sessions that others continue, with the reason that each ended. */
      parents?: ReadonlyMap<string, unknown>;
      jobs?: Jobs;
    } = {},
  ) {}

  async *read(stored: StoredSession): AsyncGenerator<Event[]> {
    const { fields, rows, carried = 0, follows, modelUses = [], sends = [] } = stored;
    const { timezone } = this.context;
    const session = asName(fields.id) ?? 'unknown';
    const { turns, continued } = this.begin(session, fields, follows?.chat);
    const { transcript } = turns;

    const marks: RowMark[] = [];
    let stamped: Instant | null = null;
    for await (const page of rows()) {
      for (const { record } of page) {
        if (SPEAKING_ROLES.has(record.role)) marks.push(markOf(record, timezone));
        stamped ??= parseInstant(record.timestamp, timezone);
      }
    }
    const fates = this.fatesOf(marks, stored, transcript.facts, continued);

    const began =
      (follows ? null : parseInstant(fields.started_at, timezone)) ??
      timeInSessionId(session, timezone) ??
      parseInstant(fields.started_at, timezone);
    const start = began?.time;
    transcript.facts.zone = (stamped ?? began)?.zone;
    const times = soundTimes(
      marks.map(({ micros }) => micros && Math.round(micros / 1000)),
      start,
    );
    const sendOf = failedSends(sends);
    const ended = times.findLast(isPlausible) ?? parseInstant(fields.last_updated, timezone)?.time ?? start;
    const job = this.known.jobs?.(session, times.find(isPlausible) ?? start ?? 0, ended ?? 0);
    const nameRow = rowNamer(session);
    let [index, carriedId] = [-1, ''];
    for await (const page of rows()) {
      for (const { line, record } of page) {
        const mark = this.speaks(record, line) ? marks[++index] : undefined;
        if (!mark || mark.key === null || fates[index] === 'copy') continue;
        const time = times[index];
        const restamped = fates[index] === 'restamped' || index < carried;
        // Every file that carries the same opening gives it the same ids.
        if (index < carried)
          carriedId = derivedId(CARRIED.prefix, carriedId || Math.floor((start ?? 0) / DAY), mark.key);
        const id = index < carried ? carriedId : nameRow(restamped ? RESTAMPED : this.origin.family, record, mark);
        // Named all the same, so that the rows after it keep the ids that they were stored under.
        if (fates[index] === 'rewritten') continue;
        if (time === undefined && record.timestamp != null) this.context.warn(line, ['absurd_time']);
        const guess =
          time ??
          (record.role === 'user' ? beforeAnswer(times, index) : undefined) ??
          (isPlausible(start) ? start : undefined);
        turns.model = modelAt(guess ?? 0, modelUses) ?? asText(fields.model);
        turns.undelivered = (text) => job ?? sendOf?.(text, time ?? Number.NaN, times[nextAnswer(marks, index)]);
        turns.addRow(id, record, () => transcript.moveTo(line, restamped ? undefined : time, guess));
      }
      yield transcript.take();
    }
    if (marks.length > 0) this.end(turns, stored, job);
    yield transcript.take();
  }

  private fatesOf(
    marks: RowMark[],
    stored: StoredSession,
    { session, chat }: SessionFacts,
    continued?: string,
  ): Fate[] {
    const { carried = 0, follows } = stored;
    // Carried rows share one time, which says nothing of which are the same.
    const timed = marks.map((mark, index) => (index < carried ? { ...mark, micros: undefined } : mark));
    const { fates, history } = findCopies(timed, this.histories.get(continued ?? '') ?? []);
    if (this.known.parents?.has(session)) this.histories.set(session, history);

    // A turn that is written again may keep the time of her message, and that alone.
    const leadsOn = (index: number): boolean => timed[index]?.role === 'user' && fates[index + 1] === 'original';
    const originals = timed.filter(({ key }, index) => key !== null && (fates[index] === 'original' || leadsOn(index)));
    const rewrites = findRewrites(originals, this.latest.get(chat ?? '') ?? []);
    for (const mark of movedPrompts(timed)) rewrites.add(mark);
    if (chat !== undefined)
      this.latest.set(
        chat,
        originals.filter((mark) => !rewrites.has(mark)),
      );
    if (follows) {
      const before = follows.rows
        .filter(({ record }) => SPEAKING_ROLES.has(record.role))
        .map(({ record }) => markOf(record, this.context.timezone));
      const differs = marks.findIndex(({ key }, index) => key !== before[index]?.key);
      const inherited = findCopies(
        timed,
        before.filter(({ key }) => key !== null),
      ).fates;
      for (const [index, mark] of timed.entries()) {
        if (differs === -1 || index < differs || inherited[index] === 'copy') rewrites.add(mark);
      }
    }
    return fates.map((fate, index) => (fate !== 'copy' && rewrites.has(timed[index] as RowMark) ? 'rewritten' : fate));
  }

  private begin(
    session: string,
    fields: JsonObject,
    lineage?: string,
  ): { turns: HermesTurns; continued: string | undefined } {
    const config = asObject(decoded(fields.model_config));
    const { parents = new Map() } = this.known;
    const source = fields.source === 'local' ? (fields.created_source ?? fields.source) : fields.source;
    const delegated = Boolean(config._delegate_from) || source === 'subagent';
    const kind = delegated ? 'unseen' : sessionKind(session, source);
    // A compaction's child inherits the marks of its parent, which then name another session.
    const isMarked = (mark: string): boolean =>
      Boolean(config[mark]) && parents.get(asName(fields.parent_session_id) ?? '') !== 'compression';
    const parent = delegated || isMarked('_reset_from') ? undefined : asName(fields.parent_session_id);
    // Only these children start with copies. A parent that this file lacks may have ended in any way.
    const ending = parents.has(parent ?? '') ? parents.get(parent ?? '') : 'compression';
    const continued =
      isMarked('_branched_from') || ending === 'compression' || ending === 'branched' ? parent : undefined;
    const chat = (kind === 'chat' ? asName(fields.session_key) : undefined) ?? continued ?? lineage;
    const delegator = delegated ? asName(config._delegate_from ?? fields.parent_session_id) : undefined;
    const transcript = new Transcript({ ...this.origin, tool: HERMES, session, chat, parent: delegator });
    const turns = new HermesTurns(transcript, kind, asText(fields.model));
    // A session that compaction began may not repeat whose it is.
    turns.peer = peerOf(fields) ?? this.peers.get(continued) ?? {};
    if (parents.has(session)) this.peers.set(session, turns.peer);
    return { turns, continued };
  }

  private speaks({ role }: JsonObject, line: number | null): boolean {
    if (SPEAKING_ROLES.has(role)) return true;
    if (typeof role !== 'string') this.context.unreadable(line, ['missing_field', 'role']);
    else if (!QUIET_ROLES.has(role) && !this.unknownRoles.has(role)) {
      this.unknownRoles.add(role);
      this.context.unreadable(line, ['unknown_kind', role.slice(0, 40)]);
    }
    return false;
  }

  private end(turns: HermesTurns, { fields, modelUses = [] }: StoredSession, job: Undelivered | undefined): void {
    const { transcript } = turns;
    const name = (what: string): string => derivedId(this.origin.family.prefix, transcript.facts.session, what);
    transcript.abandonCalls();
    const brokeOff = fields.end_reason === 'cron_complete' && turns.isAtWork;
    const failure = job?.failure ?? (brokeOff ? 'The scheduled job ended without an answer.' : undefined);
    if (failure && !turns.hasFailed) transcript.add(name('failure'), { type: 'error', text: failure, kind: 'agent' });
    const usage = totalUsage(fields, modelUses);
    if (usage) transcript.add(name('usage'), { type: 'usage', scope: 'session', usage, model: turns.model });
    const endedAt = parseInstant(fields.ended_at, this.context.timezone)?.time;
    // A session that Hermes let expire is no fresh start of the person's.
    if (!isPlausible(endedAt) || !FRESH_STARTS.has(fields.end_reason) || fields.expiry_finalized) return;
    transcript.moveTo(null, endedAt);
    transcript.add(name(`reset ${fields.ended_at}`), { type: 'reset' });
  }
}

/** For `SessionReader`: of these sessions, those that another names as its parent. */
export function parentsAmong(sessions: readonly JsonObject[]): Map<string, unknown> {
  const named = new Set(sessions.map((fields) => fields.parent_session_id));
  return new Map(
    sessions.filter(({ id }) => named.has(id)).map((fields) => [asName(fields.id) ?? '', fields.end_reason]),
  );
}

export const byStart = (a: JsonObject, b: JsonObject): number =>
  (asNumber(a.started_at) ?? 0) - (asNumber(b.started_at) ?? 0);
