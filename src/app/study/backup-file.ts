import { z } from 'zod';
import { decodeText } from '../../io/decode-text.js';
import { readSmallFile } from '../../io/read-file.js';
import { InputError } from '../../model/diagnostic.js';
import { isObject, tryParseJson } from '../../model/json.js';
import { LIMITS } from '../../model/limits.js';
import { findingEdit, forgetRule, missedRun, rating, runEdit, signature } from '../../model/recorded.js';
import { drawSchema } from '../../study/draw.js';
import { SCALE } from '../../study/rubric-file.js';
import { explainIssue } from '../../study/schema-errors.js';
import { lockSchema } from './lock-file.js';

export const BACKUP_FORMAT = 'passcube-backup';
export const BACKUP_VERSION = 1;

const scores = z.record(z.string(), z.number().min(SCALE.lowest).max(SCALE.highest));
const wording = z.object({ en: z.string(), ko: z.string() });

const rubricVersion = z.object({
  version: z.string(),
  threshold: z.number(),
  minimum: z.number().optional(),
  dimensions: z
    .array(
      z.object({ id: z.string(), title: wording, weight: z.number().min(0), anchors: z.record(z.string(), wording) }),
    )
    .refine((all) => all.some(({ weight }) => weight > 0), 'give one a weight above 0'),
  assumed: z.boolean().optional(),
});

const backupSchema = z.object({
  actions: z.array(
    z.object({
      uid: z.string(),
      ...signature,
      ratings: z.array(rating.extend({ scores })),
      edits: z.array(z.discriminatedUnion('type', [...runEdit.options, ...findingEdit.options, missedRun])),
      undone: z.object(signature).nullable(),
    }),
  ),
  forgotten: z.array(forgetRule),
  rubrics: z.array(rubricVersion).optional(),
  lock: lockSchema.nullish(),
  /** Whose the anchors are that name no participant. */
  founder: z.string().nullable().optional(),
  draw: drawSchema.nullish(),
});

export type Backup = z.output<typeof backupSchema>;

export function readBackup(file: string): Backup {
  const data = tryParseJson(decodeText(readSmallFile(file, LIMITS.sheetBytes)));
  if (!isObject(data) || data.format !== BACKUP_FORMAT) {
    throw new InputError('This is no whole passcube backup. Make one with "passcube export --format backup".', file);
  }
  if (data.version !== BACKUP_VERSION)
    throw new InputError('A newer passcube wrote this backup. Update passcube.', file);
  const result = backupSchema.safeParse(data, { reportInput: true });
  if (result.success) return result.data;
  const [mistake] = result.error.issues.flatMap((issue) => explainIssue(issue, backupSchema));
  throw new InputError(`${mistake?.message} Nothing was restored.`, file);
}
