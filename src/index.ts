// Everything exported here is promised to keep working, so each addition is a decision.
import { checked, checkedAsync, PARAMETERS } from './app/arguments.js';
import * as logs from './app/logs/import-logs.js';
import * as ratings from './app/rating/ratings.js';
import * as analysis from './app/reports/analyze.js';
import * as stored from './app/reports/report.js';
import * as scanner from './app/reports/scanner.js';
import * as init from './app/study/init.js';

export type { ReplyRow, Report } from './analysis/types.js';
export type { ReadOptions } from './app/logs/intake.js';
export type { ImportReceipt } from './app/logs/receipt.js';
export type { RatingsReceipt, SheetExportOptions } from './app/rating/ratings.js';
export type { AnalyzeOptions, RepliesOptions } from './app/reports/analyze.js';
export type { ReportOptions } from './app/reports/reporting.js';
export type { Violation } from './app/reports/scanner.js';
export { type Diagnostic, InputError } from './model/diagnostic.js';

/** The whole job in one step, keeping no store. A path is a file, a folder or a zip. */
export const analyze: typeof analysis.analyze = checkedAsync(PARAMETERS.analyze, analysis.analyze);
/** The rows of the replies.csv that `analyze` writes. */
export const listReplies: typeof analysis.listReplies = checkedAsync(PARAMETERS.listReplies, analysis.listReplies);
export const createScanner: typeof scanner.createScanner = checked(PARAMETERS.createScanner, scanner.createScanner);

// These work on the stored study in a folder.
export const initStudy: typeof init.initStudy = checked(PARAMETERS.initStudy, init.initStudy);
export const importLogs: typeof logs.importLogs = checkedAsync(PARAMETERS.importLogs, logs.importLogs);
export const importRatings: typeof ratings.importRatings = checkedAsync(
  PARAMETERS.importRatings,
  ratings.importRatings,
);
export const exportRatings: typeof ratings.exportRatings = checkedAsync(
  PARAMETERS.exportRatings,
  ratings.exportRatings,
);
export const reportStudy: typeof stored.reportStudy = checkedAsync(PARAMETERS.reportStudy, stored.reportStudy);
export const listStudyReplies: typeof stored.listStudyReplies = checkedAsync(
  PARAMETERS.listStudyReplies,
  stored.listStudyReplies,
);
