import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../model/diagnostic.js';
import { policySchema } from '../../policy/index.js';
import { rubricSchema } from '../../scoring/index.js';
import { readStudy, STUDY_FILE, type Study } from '../../study/study.js';

/** A study file with its rubric and policy, or the bundled ones for null. */
export const loadStudy = (file: string | null): Study => readStudy(file, rubricSchema, policySchema);

/** The study file that was named, else that of the current folder, else that among the logs, else the defaults. */
export function chooseStudy(named: string | undefined, paths: readonly string[] = []): Study {
  if (named !== undefined)
    return loadStudy(statSync(named, { throwIfNoEntry: false })?.isDirectory() ? join(named, STUDY_FILE) : named);
  if (existsSync(STUDY_FILE)) return loadStudy(STUDY_FILE);
  const found = [...new Set(paths.map((path) => join(path, STUDY_FILE)))].filter(existsSync);
  if (found.length > 1)
    throw new InputError(`These logs have several study files: ${found.join(', ')}. Choose one with --study.`);
  return loadStudy(found[0] ?? null);
}
