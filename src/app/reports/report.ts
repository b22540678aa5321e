import { repliesOf } from '../../analysis/replies.js';
import type { ReplyRow, Report } from '../../analysis/types.js';
import { assessFolder, assessStored } from '../study/stored-study.js';
import { withStudyFolder } from '../study/study-folder.js';
import { makeReport, type Provenance, type ReportOptions } from './reporting.js';

/** As `analyze`, from the stored study in this folder. */
export const reportStudy = (folder: string, options: ReportOptions = {}): Promise<Report> =>
  reportStored(folder, options);

export const reportStored = (
  path: string,
  options: ReportOptions,
  part?: Pick<Provenance, 'only' | 'audit'>,
): Promise<Report> =>
  withStudyFolder(path, async (folder) => {
    const report = await makeReport(await assessStored(folder), options, { of: 'study', ...part });
    if (options.out !== undefined && !options.shareable) folder.noteWritten(options.out);
    return report;
  });

/** As `listReplies`, from the stored study in this folder. */
export const listStudyReplies = async (folder: string): Promise<ReplyRow[]> =>
  repliesOf(await assessFolder(folder)).rows;
