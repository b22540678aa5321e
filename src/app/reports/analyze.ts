import { dirname, resolve } from 'node:path';
import { repliesOf } from '../../analysis/replies.js';
import type { ReplyRow, Report } from '../../analysis/types.js';
import { InputError } from '../../model/diagnostic.js';
import { compareText } from '../../model/event.js';
import { type ForgetRule, gapsOf } from '../../model/forget-rule.js';
import { forgottenBy } from '../../privacy/forgetting.js';
import { STUDY_FILE, type Study } from '../../study/study.js';
import { Intake, type ReadOptions, withCauses } from '../logs/intake.js';
import { unmetWordWarnings } from '../logs/mask-words.js';
import { onlyHers, othersLeftOut, siftEach } from '../logs/only-hers.js';
import { readLogs } from '../logs/read-logs.js';
import { cutStudy, type Observations, scoreStudy } from '../pipeline.js';
import { readSheets } from '../rating/read-sheets.js';
import { chooseStudy } from '../study/load-study.js';
import { rollOf } from '../study/roll.js';
import { keptRubrics, rubricsAmong } from '../study/rubric-history.js';
import { databasePath, hasDatabase } from '../study/study-paths.js';
import { makeReport, type Reportable, type ReportOptions } from './reporting.js';

export interface RepliesOptions extends ReadOptions {
  /** A study file. Default: study.yaml in the current folder or among the logs, else the bundled tasks and rubric. */
  study?: string;
}

export interface AnalyzeOptions extends RepliesOptions, ReportOptions {
  /** Rating sheets, CSV or xlsx. */
  ratings?: readonly string[];
}

/** What a stored study has forgotten, and the names that it hides, stay so when its logs are read directly. */
async function withStoredPromises(study: Study): Promise<{ study: Study; rules: ForgetRule[] }> {
  const folders = [...new Set([resolve(), resolve(dirname(study.file ?? '.'))])].filter(hasDatabase);
  const [rules, names]: [ForgetRule[][], string[][]] = [[], []];
  let { founder, withdrawn } = study;
  for (const folder of folders) {
    const store = new (await import('../../store/store.js')).Store(databasePath(folder), { create: false });
    try {
      rules.push(store.forgetRules());
      names.push(store.list('names'));
      if (study.file && resolve(study.file) === resolve(folder, STUDY_FILE))
        Object.assign(study, rubricsAmong(keptRubrics(store, study.rubric), study.rubric), {
          draw: store.list('draw')[0] ?? null,
        });
      const roll = rollOf(study, store);
      [founder, withdrawn] = [study.participants.length > 0 ? roll.founder : null, [...withdrawn, ...roll.withdrawn]];
    } finally {
      store.close();
    }
  }
  return { study: { ...study, founder, withdrawn, senderNames: [...new Set(names.flat())] }, rules: rules.flat() };
}

/** What the logs hold of her. `whoByDefault` stands in where neither the study nor the options name a sender. */
export async function observeLogs(
  paths: readonly string[],
  chosen: Study,
  options: ReadOptions = {},
  whoByDefault: readonly string[] = [],
): Promise<{ study: Study; observations: Observations }> {
  const { study, rules } = await withStoredPromises(chosen);
  const intake = new Intake(study, options, undefined, study.file === null || whoByDefault.length > 0);
  const { inputs, diagnostics, ...read } = await readLogs(paths, intake, () => true);
  const { name, further } = intake.whose;
  // With no study file to list them, and in an audit, the participants are those that the logs name.
  if (name !== null && further.size > 0) {
    const participants = [name, ...further].sort(compareText).map((id) => ({ id, senders: [] }));
    return observeLogs(paths, { ...chosen, participants }, options, whoByDefault);
  }
  const { events, diagnostics: leftOut } = siftEach(study, read.events, (logged, id) => {
    const writers = intake.writersOf(id);
    const hers = onlyHers(logged, writers.named.length > 0 ? writers : { ...writers, named: whoByDefault });
    return { events: hers.events, diagnostics: othersLeftOut(hers.marks) };
  });
  const isForgotten = forgottenBy(rules);
  const kept = rules.length > 0 ? events.filter((event) => !isForgotten(event)) : events;
  diagnostics.push(...leftOut, ...unmetWordWarnings(intake.study, intake.unmet));
  return { study: intake.study, observations: { events: kept, gaps: gapsOf(rules), inputs, diagnostics } };
}

export async function assessLogs(
  paths: readonly string[],
  options: AnalyzeOptions,
  whoByDefault?: readonly string[],
): Promise<Reportable> {
  const { study, observations } = await observeLogs(paths, chooseStudy(options.study, paths), options, whoByDefault);
  const cut = cutStudy(study, observations, []);
  const ratings = await readSheets(options.ratings ?? [], cut, (diagnostic) => cut.diagnostics.push(diagnostic)).catch(
    (error) => {
      // A sheet's run may be missing because its log could not be read.
      throw error instanceof InputError ? withCauses(error, observations.diagnostics) : error;
    },
  );
  return { ...scoreStudy(cut, ratings), under: (plan) => scoreStudy(cutStudy(plan, observations, []), ratings) };
}

/** The whole job in one step, keeping no store. A path is a file, a folder or a zip. */
export async function analyze(paths: readonly string[], options: AnalyzeOptions = {}): Promise<Report> {
  const inputs = [...paths, ...(options.ratings ?? [])];
  return makeReport(await assessLogs(paths, options), options, { of: 'logs', inputs });
}

/** The rows of the replies.csv that `analyze` writes. */
export const listReplies = async (paths: readonly string[], options: RepliesOptions = {}): Promise<ReplyRow[]> =>
  repliesOf(await assessLogs(paths, options)).rows;
