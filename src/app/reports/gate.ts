import type { Report } from '../../analysis/types.js';
import { CORE_RULES } from '../../model/finding.js';
import { sumOf } from '../../stats/numbers.js';

export interface Limits {
  maxViolations?: number;
  /** From 0 to 1, for each tool. */
  maxRate?: number;
  /** For each tool. */
  minReplies?: number;
}

export interface Gate extends Record<keyof Limits, number | null> {
  /** Undismissed, in every reply of the window, inside runs or not, all tools together. */
  violations: number;
  replies: number;
  truncated: number;
  /** Replies in a language that is not read, which wait for review. */
  unreadWaiting: number;
  /** Replies that may belong in the window, since their log has no dates. */
  undated: number;
  /** Part of a log could not be read. */
  lossy: boolean;
  /** The tools whose rate is too high, and those with too few replies. */
  aboveRate: string[];
  tooFewReplies: string[];
  outcome: 'passed' | 'failed' | 'too_little_data';
}

/** A count over missing, cut or unread text is a lower bound: it can fail the gate, but not pass it. */
export function gateOf({ audit: rows, rates }: Pick<Report, 'audit' | 'rates'>, limits: Limits): Gate {
  const { maxViolations = null, maxRate = null, minReplies = maxRate === null ? null : 1 } = limits;
  const counts = {
    violations: sumOf(rows, (row) =>
      sumOf(CORE_RULES, (rule) => (row.violations[rule] ?? 0) + (row.outsideRuns[rule] ?? 0)),
    ),
    replies: sumOf(rows, (row) => row.replies),
    truncated: sumOf(rows, (row) => row.truncated),
    unreadWaiting: sumOf(rows, (row) => row.unreadWaiting),
    undated: rates.window.undated,
    lossy: sumOf(rows, (row) => row.lossyLogs) > 0,
    aboveRate: rates.totals.filter(({ rate }) => (rate ?? 0) > (maxRate ?? 1)).map(({ tool }) => tool),
    tooFewReplies: rates.totals.filter(({ replies }) => replies < (minReplies ?? 0)).map(({ tool }) => tool),
  };
  const { violations, truncated, unreadWaiting, undated, lossy, aboveRate, tooFewReplies } = counts;
  const isCounted = rates.totals.some(({ rate }) => rate !== null);
  const seenInFull = isCounted && !lossy && truncated + unreadWaiting + undated + tooFewReplies.length === 0;
  const fails = violations > (maxViolations ?? violations) || aboveRate.length > 0;
  const outcome = fails ? 'failed' : seenInFull ? 'passed' : 'too_little_data';
  return { maxViolations, maxRate, minReplies, ...counts, outcome };
}
