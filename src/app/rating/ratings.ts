import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { writeFileAtomically } from '../../io/write-files.js';
import { type Diagnostic, InputError } from '../../model/diagnostic.js';
import { runIdOf } from '../../model/ids.js';
import type { Language } from '../../model/language.js';
import { DEFAULT_PERSON, type Rating, raterKey, ratingKey } from '../../model/rating.js';
import { isStudyRun, type Run } from '../../model/run.js';
import { countMessages, onlyMeasures } from '../../scoring/index.js';
import { rubricNamed } from '../../study/rubric-versions.js';
import type { Study } from '../../study/study.js';
import { type CutStudy, scoreStudy } from '../pipeline.js';
import { digestOf } from '../reports/output-folder.js';
import { keepRubric } from '../study/rubric-history.js';
import { assessStored, cutStored } from '../study/stored-study.js';
import { type StudyFolder, withStudyFolder } from '../study/study-folder.js';
import { readSheets } from './read-sheets.js';
import { sampledRuns } from './sample.js';
import { toAdjudicate, toRateAgain } from './sheet-rows.js';

export interface RatingsReceipt {
  /** New or changed. */
  added: number;
  unchanged: number;
  /** What `passcube undo` takes; null when nothing was added. */
  action: number | null;
  diagnostics: Diagnostic[];
}

export interface SheetExportOptions {
  /** Withholds the tool, and shuffles the runs. */
  blind?: boolean;
  rater?: string;
  week?: number;
  /** Only the runs that no person has rated yet; with `rater`, that this rater has not. */
  unrated?: boolean;
  /** Only the ratings under an earlier rubric, filled with the scores that still hold. */
  rerate?: boolean;
  /** Only the runs that people scored differently, to come back as adjudications. */
  disagreements?: boolean;
  /** Only the runs of the drawn sample. */
  sample?: boolean;
  language?: Language;
  /** Replaces a file that is there. */
  force?: boolean;
}

/** Compared through JSON, as it would be stored, so that an absent field equals an undefined one. */
function repeats(rating: Rating, stored: Rating | undefined): boolean {
  const messagesSeen = rating.messagesSeen ?? stored?.messagesSeen;
  // A rating that was stored without its task is not rated anew by a sheet that names it.
  const task = stored?.task && (rating.task ?? stored.task);
  return isDeepStrictEqual(JSON.parse(JSON.stringify({ ...rating, messagesSeen, task, blind: stored?.blind })), stored);
}

/** Scores under another rubric, and measures by themselves, stand beside a rater's other scores of a run. */
const slotOf = (rating: Rating, study: Study): string =>
  ratingKey(rating) + (onlyMeasures(rating) ? '' : `\n${rubricNamed(study, rating.rubricVersion).version}`);

/** A sheet that does not say how long its runs were, or of which task, is taken to rate them as they stand now. */
function asSeenNow({ runs }: CutStudy): (rating: Rating) => Rating {
  const byId = new Map(runs.map((run) => [run.id, run]));
  return (rating) => {
    const run = byId.get(runIdOf(rating.anchor));
    return {
      ...rating,
      task: rating.task ?? run?.task,
      messagesSeen: rating.messagesSeen ?? (run && countMessages(run)),
    };
  };
}

/** Adds a sheet's ratings to the study in `folder`: all of them, or after any mistake none. */
export function importRatings(folder: string, file: string, { by = DEFAULT_PERSON } = {}): Promise<RatingsReceipt> {
  return withStudyFolder(folder, async (opened) => {
    const cut = await cutStored(opened);
    const diagnostics: Diagnostic[] = [];
    const read = await readSheets([file], cut, (diagnostic) => diagnostics.push(diagnostic));
    // Scored only for its warnings, such as of a row left half filled.
    const warnings = scoreStudy({ ...cut, diagnostics }, read).diagnostics;

    const current = new Map(
      opened.store.history.current().ratings.map((rating) => [slotOf(rating, cut.study), rating]),
    );
    const ratings = read
      .filter((rating) => !repeats(rating, current.get(slotOf(rating, cut.study))))
      .map(asSeenNow(cut));
    const action = ratings.length > 0 ? opened.record(by, { ratings }) : null;
    return { added: ratings.length, unchanged: read.length - ratings.length, action, diagnostics: warnings };
  });
}

/** Writes a sheet to fill in, CSV or xlsx by its extension. Returns the number of runs in it. */
export async function exportRatings(folder: string, file: string, options: SheetExportOptions = {}): Promise<number> {
  const kind = extname(file).slice(1).toLowerCase();
  if (kind !== 'csv' && kind !== 'xlsx') throw new InputError('End the name in .xlsx or .csv.', file);
  if (existsSync(file) && !options.force) {
    throw new InputError(
      'This file is there already, and may hold ratings. Choose another name, or add --force.',
      file,
    );
  }
  return withStudyFolder(folder, (opened) => writeSheet(opened, file, kind, options));
}

async function writeSheet(
  folder: StudyFolder,
  file: string,
  kind: 'csv' | 'xlsx',
  options: SheetExportOptions,
): Promise<number> {
  const { runs: all, study, verdicts } = await assessStored(folder);
  const { blind = false, rater, week, unrated, rerate, disagreements, language = study.language } = options;
  const isRated = (run: Run): boolean => {
    const verdict = verdicts[run.id];
    return (
      verdict?.scoredBy === 'person' &&
      (rater === undefined ||
        verdict.ratings.some((rating) => raterKey(rating.rater) === raterKey(rater) && !onlyMeasures(rating)))
    );
  };
  const ratable = (options.sample ? sampledRuns(study, all) : all).filter(
    (run) =>
      isStudyRun(run) &&
      !run.exclusion &&
      !run.benchmark &&
      (week ?? run.week) === run.week &&
      !(unrated && isRated(run)),
  );
  const rowsOf = disagreements ? toAdjudicate : toRateAgain;
  // A blind sheet for nobody in particular may go to a second rater, who must not see the first one's scores.
  const mayFill = disagreements || rerate || rater !== undefined || !blind;
  const rows = ratable.map(
    ({ id }) => [id, mayFill && verdicts[id] ? rowsOf(verdicts[id], study, rater) : []] as const,
  );
  const filled = new Map(rows.filter(([, own]) => own.length > 0));
  const runs = disagreements || rerate ? ratable.filter(({ id }) => filled.has(id)) : ratable;
  const { renderRatingSheet } = await import('../../sheets/index.js');
  const sheet = await renderRatingSheet(kind, { runs, study: { ...study, language }, blind, rater, filled });
  writeFileAtomically(file, sheet);
  keepRubric(folder.store, study.rubric);
  folder.noteWritten(file, digestOf(sheet));
  return runs.length;
}
