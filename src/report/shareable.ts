// A report for an anonymous submission: every figure, and nothing that says who, when, or what was said.
import { z } from 'zod';
import type { Sharing } from '../analysis/schema/common.js';
import { replyRow } from '../analysis/schema/rates.js';
import { reportSchema } from '../analysis/schema/report.js';
import type { PlanChange, ReplyRow, Report } from '../analysis/types.js';
import { asObject, isObject, type JsonObject } from '../model/json.js';
import { DEFAULT_PERSON } from '../model/rating.js';
import { entryOf, remembering } from '../model/remembering.js';
import { studyDay } from './study-day.js';

// A local model is often named by the path of its file.
const FOLDERS_OF_A_PATH = /^(?:~?\/|\.\.?[\\/]|[a-z]:[\\/]|\\\\).*[\\/]/i;
const DATE_OR_TIME = /^\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-]\d\d:\d\d))?$/;
const PARTICIPANT_SETTING = /^participants\.(.+?)(\.(?:start|timezone))?$/;
const PARTICIPANT_CODE = /^P\d{1,3}$/;

/** Makes the function that hides these names, and those that the study masks, in a text. */
export type NameHider = (names: readonly string[]) => (text: string) => string;

/** Ids such as P1 name nobody, and the paper may use them. */
function participantCodes({ study, protocol }: Report): Map<string, string> {
  const inChanges = (protocol?.changes ?? []).flatMap(({ key }) => PARTICIPANT_SETTING.exec(key)?.[1] ?? []);
  const ids = [...new Set([...study.participants.map(({ id }) => id), ...inChanges])];
  const areCodes = ids.every((id) => PARTICIPANT_CODE.test(id));
  return new Map(ids.map((id, place) => [id, areCodes ? id : `P${place + 1}`]));
}

/** The keys and values of changes hold participants' ids and zones, where no mark of the schema can tell. */
function withCodedChanges(report: Report, codes: ReadonlyMap<string, string>): Report {
  const { protocol } = report;
  if (!protocol) return report;
  const keyOf = (key: string): string =>
    key.replace(PARTICIPANT_SETTING, (_, id, setting = '') => `participants.${codes.get(id)}${setting}`);
  const coded = ({ key, locked, now }: PlanChange): PlanChange => {
    const shown = (value: PlanChange['now']): PlanChange['now'] => {
      if (typeof value !== 'string') return value;
      if (key === `participants.${value}`) return codes.get(value) ?? '';
      return /(?:^|\.)timezone$/.test(key) ? '' : value;
    };
    return { key: keyOf(key), locked: shown(locked), now: shown(now) };
  };
  const amendments = protocol.amendments.map((each) => ({ ...each, keys: each.keys.map(keyOf) }));
  return { ...report, protocol: { ...protocol, changes: protocol.changes.map(coded), amendments } };
}

/** Gives a value with its text passed through `shareText`. What its schema does not know is left out. */
function sharer(
  shareText: (text: string, sharing: Sharing | undefined, owner: JsonObject) => string,
): (value: unknown, schema: z.core.$ZodType) => unknown {
  function share(value: unknown, schema: z.core.$ZodType | undefined, owner: JsonObject = {}): unknown {
    if (value === null || schema === undefined) return null;
    const sharing = z.globalRegistry.get(schema)?.sharing as Sharing | undefined;
    if (sharing === 'dropped') return Array.isArray(value) ? [] : null;
    if (schema instanceof z.ZodNullable) return share(value, schema.unwrap(), owner);
    if (schema instanceof z.ZodUnion)
      return share(
        value,
        schema.options.find((each) => z.safeParse(each, value).success),
        owner,
      );
    if (Array.isArray(value)) {
      const items = schema instanceof z.ZodTuple ? schema.def.items : [];
      return value.map((item, index) =>
        share(item, schema instanceof z.ZodArray ? schema.element : items[index], owner),
      );
    }
    if (isObject(value)) {
      const fieldOf = (key: string): z.core.$ZodType | undefined =>
        schema instanceof z.ZodRecord ? schema.valueType : (asObject((schema as z.ZodObject).shape)[key] as z.ZodType);
      return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, share(field, fieldOf(key), value)]));
    }
    if (typeof value !== 'string' || schema instanceof z.ZodEnum || schema instanceof z.ZodLiteral) return value;
    return shareText(value, sharing, owner);
  }
  return share;
}

/** The report and its replies with only what their schemas allow to be shared. */
export function shareable(
  report: Report,
  replies: readonly ReplyRow[],
  hiderOf: NameHider,
): { report: Report; rows: ReplyRow[] } {
  const numberings = remembering((_prefix: string) => new Map<string, number>());
  /** Each distinct name gets a number, so that rows can still be matched with each other. */
  function numbered(prefix: string, name: string): string {
    const numbers = numberings(prefix);
    return `${prefix}-${entryOf(numbers, name, () => numbers.size + 1)}`;
  }

  const codes = participantCodes(report);
  const ratings = report.runs.flatMap((run) => run.ratings);
  const raters = new Set(ratings.flatMap(({ rater, source }) => (source === 'judge' ? [] : rater)));
  const judges = new Set(ratings.flatMap(({ rater }) => (raters.has(rater) ? [] : rater)));
  const hide = hiderOf([...codes.keys(), ...raters].filter((name) => name !== DEFAULT_PERSON));
  const titleOf = remembering((text: string) => hide(text.replace(FOLDERS_OF_A_PATH, '')));
  let start = report.study.start ?? replies.find(({ time }) => time !== null)?.time;

  const share = sharer((text, sharing, owner) => {
    switch (sharing) {
      case 'kept':
      case 'title':
        if (!DATE_OR_TIME.test(text)) return sharing === 'title' ? titleOf(text) : text.replace(FOLDERS_OF_A_PATH, '');
        start ??= text;
        return studyDay(text, start);
      case 'participant':
        return codes.get(text) ?? numbered('participant', text);
      case 'researcher':
        if (judges.has(text)) return titleOf(text);
        return text === DEFAULT_PERSON ? text : numbered(raters.has(text) ? 'rater' : 'researcher', text);
      // An agent names its skills and memories after what she told it.
      case 'item':
        return numbered(String(owner.kind), `${owner.tool}\n${text}`);
      case 'file':
      case 'event':
        return numbered(sharing, text);
      default:
        return '';
    }
  });
  for (const { file } of report.inputs) numbered('file', file);
  return {
    report: share(withCodedChanges(report, codes), reportSchema) as Report,
    rows: share(replies, z.array(replyRow)) as ReplyRow[],
  };
}
