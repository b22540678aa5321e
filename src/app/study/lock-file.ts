import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { z } from 'zod';
import { decodeText } from '../../io/decode-text.js';
import { readSmallFile } from '../../io/read-file.js';
import { writeFileAtomically } from '../../io/write-files.js';
import { InputError } from '../../model/diagnostic.js';
import { type JsonObject, tryParseJson } from '../../model/json.js';
import { LIMITS } from '../../model/limits.js';
import { signature } from '../../model/recorded.js';
import { policySchema } from '../../policy/index.js';
import { maskerOf } from '../../privacy/index.js';
import { rubricSchema } from '../../scoring/index.js';
import type { Study } from '../../study/study.js';
import { studySchema } from '../../study/study-file.js';

export type Plan = Omit<z.output<typeof studySchema>, 'rubric' | 'policy'> & Pick<Study, 'rubric' | 'policy'>;

function readPlan({ rubric, policy, ...settings }: JsonObject): Plan | null {
  const parts = [
    studySchema.safeParse(settings),
    rubricSchema.safeParse(rubric),
    policySchema.safeParse(policy),
  ] as const;
  return parts[0].success && parts[1].success && parts[2].success
    ? { ...parts[0].data, rubric: parts[1].data, policy: parts[2].data }
    : null;
}

export const lockSchema = z.object({
  ...signature,
  logs: z.int().min(0),
  ratings: z.int().min(0),
  digests: z.object({ study: z.string(), rubric: z.string(), policy: z.string() }),
  /** The versions of the rubric that the locked one came after. */
  earlierRubrics: z.array(z.string()),
  plan: z.record(z.string(), z.unknown()).refine((plan) => readPlan(plan) !== null, 'this is no study plan'),
  /** `changes` holds the value that each key had been given, as JSON. */
  amendments: z.array(z.object({ ...signature, reason: z.string(), changes: z.record(z.string(), z.string()) })),
});

export type Lock = z.output<typeof lockSchema>;

export const planOf = ({ plan }: Lock): Plan => readPlan(plan) as Plan;

// The language moves no figure, changes are what happened, and the others hold names: a lock is there to be published.
export const NOT_PLANNED: readonly string[] = ['language', 'changes', 'mask', 'senders', 'bots'];

/** The plan as its files would spell it with every default written out. */
export function spelledOut(plan: Plan): JsonObject {
  const gates = plan.decision.gates.map(({ measure, atLeast, atMost }) => ({
    measure,
    at_least: atLeast ?? undefined,
    at_most: atMost ?? undefined,
  }));
  const participants = plan.participants.map(({ id, start, timezone }) => ({ id, start, timezone }));
  const all: JsonObject = { ...plan, participants, decision: { ...plan.decision, gates } };
  const keys = Object.keys(studySchema.shape).filter((key) => !NOT_PLANNED.includes(key));
  return JSON.parse(JSON.stringify(Object.fromEntries(keys.map((key) => [key, all[key]]))));
}

export const toBeLocked = (study: Study): JsonObject =>
  spelledOut({ ...study, tasks: study.tasks.map(maskerOf(study).maskTask) });

const digestOf = (path: string): string => hash('sha256', readFileSync(path));

/** Of a study that has a file. */
export const digestsOf = ({ file, paths }: Study): Lock['digests'] => ({
  study: digestOf(file as string),
  rubric: digestOf(paths.rubric),
  policy: digestOf(paths.policy),
});

/** `study.lock` beside `study.yaml`. */
const lockPath = (studyFile: string): string => `${studyFile.replace(/\.ya?ml$/i, '')}.lock`;

export function readLock({ file }: Study): Lock | null {
  const path = file && lockPath(file);
  if (!path || !existsSync(path)) return null;
  const lock = lockSchema.safeParse(tryParseJson(decodeText(readSmallFile(path, LIMITS.sheetBytes))));
  if (lock.success) return lock.data;
  throw new InputError('This lock is damaged. Put back a copy, or remove it and restore a backup.', path);
}

export function writeLock({ file }: Study, lock: Lock): void {
  if (file) writeFileAtomically(lockPath(file), `${JSON.stringify(lock, null, 2)}\n`);
}
