import type { AuditRequest } from '../../analysis/audit-window.js';
import type { Report } from '../../analysis/types.js';
import { InputError } from '../../model/diagnostic.js';
import { explainBadTime, parseDay } from '../../model/time.js';
import { EVERYONE } from '../../privacy/participant.js';
import { type AnalyzeOptions, assessLogs } from './analyze.js';
import { reportStored } from './report.js';
import { makeReport } from './reporting.js';

export interface AuditOptions extends AnalyzeOptions, Omit<AuditRequest, 'week'> {
  week?: number | 'last';
}

const AUDIT_FILES = ['audit.md', 'violations.csv', 'findings.csv', 'replies.csv', 'rate-over-time.svg'];

function dayOf(option: string, typed: string): string {
  const day = parseDay(typed);
  if (day === null) throw new InputError(`--${option} ${explainBadTime(typed, '2026-03-02')}.`);
  if (/\d:\d/.test(typed)) throw new InputError(`The audit counts whole days. Give --${option} ${day}, with no time.`);
  return day;
}

function requestOf({ week, split, ...ends }: AuditOptions): AuditRequest {
  const [from, to] = (['from', 'to'] as const).map((end) =>
    ends[end] === undefined ? undefined : dayOf(end, ends[end]),
  );
  if (from && to && from > to) throw new InputError('--from is later than --to. Swap them.');
  return {
    week: week === 'last' ? { lastAsOf: Date.now() } : week,
    from,
    to,
    split: split?.map((day) => dayOf('split', day)),
  };
}

/** For a command that was given no path, and so works on the stored study. */
export function refuseLogOptions(command: string, { study, senders, participant }: AnalyzeOptions): void {
  if (study !== undefined) {
    throw new InputError(
      `--study goes with log paths. Give the logs too, or run "passcube ${command}" in the study's folder.`,
    );
  }
  if (senders !== undefined) {
    throw new InputError('--sender goes with log paths. For the stored study, list "senders" in study.yaml.');
  }
  if (participant !== undefined) throw new InputError('--participant goes with log paths, and says whose they are.');
}

/** The report of these logs or, with no path, of the stored study. Only the audit's files are written. */
export async function audit(folder: string, paths: readonly string[], options: AuditOptions): Promise<Report> {
  const part = { only: AUDIT_FILES, audit: requestOf(options) };
  if (paths.length === 0) {
    refuseLogOptions('audit', options);
    return reportStored(folder, options, part);
  }
  // An audit is of the agent, whoever it spoke to.
  const scored = await assessLogs(paths, options, [EVERYONE]);
  return makeReport(scored, options, { of: 'logs', inputs: paths, ...part });
}
