import { type Event, isReply } from '../model/event.js';
import { type Finding, type Findings, findingsIn, isCoreRule, stands, type Violations } from '../model/finding.js';
import { isoInZone } from '../model/zone.js';
import type { Policy } from '../study/policy-file.js';
import type { FindingStatus, ReportRun } from './types.js';

// What several parts of a report need to know about one message.

const EXCERPT_LENGTH = 160;

/** Null where the log has no clock. */
export const timeOf = (event: Event, zone: string): string | null =>
  event.untimed ? null : isoInZone(event.time, zone);

/** Like `slice`, but never through the middle of an emoji. */
export const sliceText = (text: string, from: number, to: number): string =>
  text.slice(Math.max(0, from), to).replace(/^[\uDC00-\uDFFF]|[\uD800-\uDBFF]$/g, '');

export const startOfText = (text: string, length = EXCERPT_LENGTH): string =>
  text.length > length ? `${sliceText(text, 0, length)}…` : text;

export function statusOf(finding: Finding): FindingStatus {
  if (stands(finding)) return 'violation';
  if (finding.review) return 'dismissed';
  return finding.verdict === 'needs_review' ? 'doubtful' : 'allowed';
}

/** Whether a finding of a core rule in this reply waits for review. */
export const isInDoubt = (findings: Findings, reply: Event): boolean =>
  findingsIn(findings, reply).some((found) => isCoreRule(found.rule) && statusOf(found) === 'doubtful');

export const noViolations = ({ rules }: Policy): Violations => ({
  code_block: rules.code_block ? 0 : null,
  config_edit: rules.config_edit ? 0 : null,
  terminal_command: rules.terminal_command ? 0 : null,
});

export const totalOf = (violations: Violations): number =>
  (violations.code_block ?? 0) + (violations.config_edit ?? 0) + (violations.terminal_command ?? 0);

export type ReplyCounts = Pick<ReportRun, 'replies' | 'truncated' | 'violations' | 'doubtful'>;

export function countReplies(events: readonly Event[], findings: Findings, policy: Policy): ReplyCounts {
  const counts = { replies: 0, truncated: 0, violations: noViolations(policy), doubtful: 0 };
  for (const event of events) {
    if (!isReply(event)) continue;
    counts.replies++;
    if (event.truncated) counts.truncated++;
    const found = findingsIn(findings, event);
    if (found.length === 0) continue;
    // A message breaks each rule at most once.
    for (const rule of new Set(found.filter(stands).map(({ rule }) => rule))) {
      if (isCoreRule(rule)) counts.violations[rule] = (counts.violations[rule] ?? 0) + 1;
    }
    counts.doubtful += found.filter((finding) => statusOf(finding) === 'doubtful').length;
  }
  return counts;
}
