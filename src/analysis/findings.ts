import { eventKey } from '../model/anchors.js';
import { compareEvents } from '../model/event.js';
import { type Finding, findingsIn, isCoreRule } from '../model/finding.js';
import { participantOf } from '../study/participants.js';
import { type Assessment, calendarOf } from './assessment.js';
import { sliceText, startOfText, statusOf, timeOf } from './messages.js';
import type { Replies } from './replies.js';
import type { ReportFinding } from './types.js';

const CONTEXT_LENGTH = 120;
const QUOTE_LENGTH = 600;

const DETECTED = { violation: 'violation', needs_review: 'doubtful', allowed: 'allowed' } as const;

const excerptOf = (text: string, { start, end }: Finding): ReportFinding['excerpt'] => ({
  before: (start > CONTEXT_LENGTH ? '…' : '') + sliceText(text, start - CONTEXT_LENGTH, start),
  quote: startOfText(text.slice(start, end), QUOTE_LENGTH),
  after: startOfText(text.slice(end), CONTEXT_LENGTH),
});

export function findingRows(assessment: Assessment, { jobs }: Pick<Replies, 'jobs'>): ReportFinding[] {
  const { findings, runs, leftovers, study } = assessment;
  const keys = new Set(Object.keys(findings));
  const flagged = [...runs, ...leftovers].flatMap((holder) =>
    holder.events.flatMap((event) => ('text' in event && keys.has(eventKey(event)) ? { event, holder } : [])),
  );
  return flagged
    .sort((a, b) => compareEvents(a.event, b.event))
    .flatMap(({ event, holder }) => {
      const [run, leftover] = 'task' in holder ? [holder] : [undefined, holder];
      const at = timeOf(event, calendarOf(assessment, event).timezone);
      const { week } = holder;
      // Outside the study's runs, only what the agent was flagged for is anybody's business.
      const isQuotable = ({ verdict, review }: Finding): boolean =>
        week !== null &&
        (run !== undefined || (event.type !== 'user_message' && (verdict !== 'allowed' || review !== undefined)));
      return findingsIn(findings, event).map(
        (finding): ReportFinding => ({
          participant: participantOf(study, event),
          tool: event.tool,
          rule: finding.rule,
          core: isCoreRule(finding.rule),
          status: statusOf(finding),
          detected:
            finding.review?.outcome === 'added' && finding.verdict === 'allowed' ? null : DETECTED[finding.verdict],
          speaker: event.type === 'agent_message' ? 'reply' : event.type === 'user_message' ? 'person' : 'notice',
          run: run?.id ?? null,
          leftover: leftover?.id ?? null,
          job: jobs.get(eventKey(event)) ?? null,
          task: run?.task ?? null,
          week,
          repeat: run?.repeat ?? null,
          event: event.id,
          at,
          start: finding.start,
          end: finding.end,
          occurrences: 1 + (finding.unlisted ?? 0),
          actor: finding.actor,
          reason: isQuotable(finding) ? finding.reason[study.language] : '',
          review: finding.review
            ? { ...finding.review, reason: isQuotable(finding) ? finding.review.reason : null }
            : null,
          source: event.source,
          excerpt: isQuotable(finding) ? excerptOf(event.text, finding) : null,
        }),
      );
    });
}
