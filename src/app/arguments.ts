// A program in plain JavaScript can pass the library anything, and a mistyped option must not be passed over.
import { z } from 'zod';
import { InputError } from '../model/diagnostic.js';
import { LANGUAGES } from '../model/language.js';
import { suggest } from '../model/suggest.js';
import type { ReadOptions } from './logs/intake.js';
import type { SheetExportOptions } from './rating/ratings.js';
import type { AnalyzeOptions, RepliesOptions } from './reports/analyze.js';
import type { ReportOptions } from './reports/reporting.js';

/** Each schema's description says what it wants. */
type Kinds<Options> = Record<keyof Options, z.ZodType>;
type Parameter = (value: unknown) => void;

const text = z.string().describe('a string');
const path = z.string().describe('a path, as a string');
const paths = z.array(path).describe("a list of paths, such as ['logs']");
const flag = z.boolean().describe('true or false');
const callback = z.function().describe('a function');
const language = z.enum(LANGUAGES).describe(LANGUAGES.map((each) => `'${each}'`).join(' or '));

const READ: Kinds<ReadOptions> = {
  tool: text,
  bot: text,
  senders: z.array(text).describe('a list of strings'),
  participant: text,
  onProgress: callback,
};
const REPORT: Kinds<ReportOptions> = { out: path, language, shareable: flag, onDiagnostics: callback };
const REPLIES: Kinds<RepliesOptions> = { ...READ, study: path };
const ANALYZE: Kinds<AnalyzeOptions> = { ...REPLIES, ...REPORT, ratings: paths };
const SHEET: Kinds<SheetExportOptions> = {
  blind: flag,
  rater: text,
  week: z.int().describe('a whole number'),
  unrated: flag,
  sample: flag,
  rerate: flag,
  disagreements: flag,
  language,
  force: flag,
};

const value =
  (name: string, kind: z.ZodType): Parameter =>
  (given) => {
    if (!kind.safeParse(given).success) throw new InputError(`"${name}" must be ${kind.description}.`);
  };

const options =
  (kinds: Record<string, z.ZodType>): Parameter =>
  (given = {}) => {
    value('options', z.looseObject({}).describe('an object'))(given);
    for (const [name, option] of Object.entries(given as object)) {
      const kind = Object.hasOwn(kinds, name) ? kinds[name] : undefined;
      if (!kind) throw new InputError(`There is no option "${name}". ${suggest(name, Object.keys(kinds))}`);
      if (option !== undefined) value(name, kind)(option);
    }
  };

const [folder, file, logs] = [value('folder', path), value('file', path), value('paths', paths)];

export const PARAMETERS = {
  analyze: [logs, options(ANALYZE)],
  listReplies: [logs, options(REPLIES)],
  listStudyReplies: [folder],
  initStudy: [folder],
  importLogs: [folder, logs, options(READ)],
  importRatings: [folder, file, options({ by: text })],
  exportRatings: [folder, file, options(SHEET)],
  reportStudy: [folder, options(REPORT)],
  createScanner: [options({ policy: path })],
};

/** The function, refusing arguments that do not fit. */
export const checked =
  <Given extends unknown[], Result>(parameters: readonly Parameter[], work: (...given: Given) => Result) =>
  (...given: Given): Result => {
    for (const [place, check] of parameters.entries()) check(given[place]);
    return work(...given);
  };

/** The same, as a rejection. */
export const checkedAsync =
  <Given extends unknown[], Result>(parameters: readonly Parameter[], work: (...given: Given) => Promise<Result>) =>
  async (...given: Given): Promise<Result> =>
    checked(parameters, work)(...given);
