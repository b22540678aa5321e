import { hash, randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { realPath } from '../io/paths.js';
import { writeFileAtomically } from '../io/write-files.js';
import { tryParseJson } from '../model/json.js';

const SECRET_BYTES = 24;

const addressSchema = z.object({
  secret: z.hex().length(2 * SECRET_BYTES),
  /** Several, since a study can be served more than once at a time. */
  ports: z.array(z.int().min(1).max(65_535)),
});

/** What stays the same from one start to the next, so that an open tab outlives a restart. */
export type Address = z.output<typeof addressSchema>;

// Outside the study's folder, which people copy, zip and commit.
const fileOf = (folder: string): string =>
  join(homedir(), '.passcube', 'review', `${hash('sha256', realPath(folder)).slice(0, 16)}.json`);

export function readAddress(folder: string): Address {
  const file = fileOf(folder);
  const kept = addressSchema.safeParse(existsSync(file) && tryParseJson(readFileSync(file, 'utf8')));
  return kept.data ?? { secret: randomBytes(SECRET_BYTES).toString('hex'), ports: [] };
}

export const keepAddress = (folder: string, address: Address): void =>
  writeFileAtomically(fileOf(folder), JSON.stringify(address));
