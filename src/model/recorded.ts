// What people record in a study. These schemas check a backup, and give the rest of the program its types.
import { z } from 'zod';
import { FAILURE_KINDS, RATING_SOURCES } from './rating-kinds.js';

/** It lets the keys of a later release through, although its type admits none. */
const open = z.looseObject as typeof z.object;

const participant = z.string().optional();
const anchor = z.object({ tool: z.string(), event: z.string(), participant });
const span = z.tuple([z.number(), z.number()]);
const names = z.array(z.string());
const [task, rule, reason, week] = [z.string(), z.string(), z.string(), z.int().min(1)];

export const signature = { by: z.string(), at: z.iso.datetime() };

export const rating = open({
  /** The first message of the run, as it was cut when rated. */
  anchor,
  /** The task that the run had when it was rated, to tell when a later cut has given it another. */
  task: task.optional(),
  rater: z.string(),
  source: z.enum(RATING_SOURCES),
  /** Incomplete while a dimension is absent. */
  scores: z.record(z.string(), z.number()),
  /** By the id that the study's `measures` give. They are outside the composite. */
  measures: z.record(z.string(), z.number()).optional(),
  /** The tool was withheld from the rater. Absent where it was shown, or nothing says. */
  blind: z.literal(true).optional(),
  note: z.string().optional(),
  failureKind: z.enum(FAILURE_KINDS).optional(),
  rubricVersion: z.string(),
  /** Turns plus replies that the run had when it was rated, to tell when it has grown since. */
  messagesSeen: z.number().optional(),
  /** A model judge's grounds, by dimension id. */
  grounds: z.record(z.string(), z.object({ reason, quotes: names })).optional(),
});

export const runEdit = z.discriminatedUnion('type', [
  // A label with `week` makes a make-up run, which counts in that week whenever it began.
  open({ type: z.enum(['confirm_run', 'label_run']), anchor, task, week: week.optional(), reason: reason.optional() }),
  // `unconfirmed`: the task is only that of the whole, and nobody has said that it fits this part.
  open({ type: z.literal('split_run'), anchor, task: task.nullable(), unconfirmed: z.literal(true).optional() }),
  open({ type: z.literal('merge_run'), anchor, into: anchor }),
  open({ type: z.enum(['not_a_task', 'include_run']), anchor }),
  open({ type: z.literal('exclude_run'), anchor, reason }),
]);

export const findingEdit = z.discriminatedUnion('type', [
  open({ type: z.literal('confirm_finding'), anchor, rule }),
  open({ type: z.literal('dismiss_finding'), anchor, rule, reason }),
  // `near` is where the quote began, to choose between equal ones.
  open({
    type: z.literal('add_finding'),
    anchor,
    rule,
    quote: z.string(),
    near: z.number().optional(),
    reason: reason.nullable(),
  }),
  // A reply drawn at random from the unflagged ones was read. Any miss is an `add_finding` beside it.
  open({ type: z.literal('check_reply'), anchor }),
]);

export const missedRun = open({ type: z.literal('miss_run'), anchor, task, week, reason });

const cutBy = z.enum(['marker', 'inferred', 'person', 'benchmark']);
export const gap = z.object({ anchor, task, startedAt: z.number().nullable(), cutBy, ...signature });
const gaps = z.array(gap).optional();

export const forgetRule = z.discriminatedUnion('type', [
  z.object({ type: z.literal('withdrawal'), participant, id: z.string(), ...signature, gaps }),
  z.object({ type: z.literal('period'), participant, tool: z.string().nullable(), span, gaps }),
  z.object({
    /** A chat stays forgotten as it goes on; a run ends with its spans. */
    type: z.enum(['run', 'chat']),
    participant,
    tool: z.string(),
    ids: names,
    /** Session and chat names. */
    names,
    spans: z.array(span),
    // These three recognise the same conversation in a format that comes later, under other ids, names and clocks.
    formats: names,
    otherNames: names,
    prints: z.array(z.tuple([z.number(), z.string()])),
    gaps,
  }),
]);
