import { account, whyProvisional } from './accounting.js';
import { agreementOf } from './agreement.js';
import type { Assessment } from './assessment.js';
import { auditRows } from './audit.js';
import { comparisonRows } from './comparisons.js';
import { confoundsOf } from './confounds.js';
import { logsOf } from './coverage.js';
import { decide } from './decision.js';
import { deviationsOf } from './deviations.js';
import { effortRow } from './effort.js';
import { findingRows } from './findings.js';
import { h2Of } from './h2.js';
import { frontRunner, headlineOf, isCorrected, withChoice } from './headline.js';
import { learningOf } from './learning.js';
import { measureRows } from './own-measures.js';
import { withRatedSample } from './rated-sample.js';
import { ratesOf } from './rates.js';
import { cellRows, participantRows, taskRows, toolRow } from './reliability.js';
import { repliesOf } from './replies.js';
import { rubricRows } from './rubrics.js';
import { leftoverRow, wasSeen } from './run-rows.js';
import { scoreRow } from './scores.js';
import { sensitivityOf } from './sensitivity/index.js';
import { speedUpRow } from './speed.js';
import { takeStock } from './stock.js';
import { assumptionsOf, studyFacts } from './study-facts.js';
import { toolsWithCalls, toolUseRows } from './tool-use.js';
import type { Report } from './types.js';
import { windowOf } from './window.js';

export { buildTranscripts } from './transcripts.js';

/** Every figure of a study. The same assessment gives the same report. */
export function buildReport(assessment: Assessment, replies = repliesOf(assessment)): Report {
  const { study, calendar } = assessment;
  const { layout, delivery, rivals, diagnostics } = takeStock(assessment);
  const findings = findingRows(assessment, replies);
  const accounting = account(layout, findings);
  const provisionalReasons = whyProvisional(layout, accounting);
  const audit = auditRows(assessment, layout, findings);
  const logs = logsOf(assessment, layout);
  const recording = toolsWithCalls(assessment.conversations);
  const leftovers = assessment.leftovers.filter(wasSeen).map((leftover) => leftoverRow(leftover, assessment));
  const tables = withRatedSample(
    {
      tools: layout.periods.map((period) => toolRow(period, layout)),
      participants: participantRows(layout),
      comparisons: comparisonRows(layout),
    },
    layout,
    calendar.timezone,
  );
  const headline = headlineOf(layout, tables);
  const decision = decide(layout, {
    corrected: isCorrected(layout, tables),
    upset: headline.reason === 'rated_sample',
  });
  const claims = { front: frontRunner(tables), isClear: headline.evidence === 'clear', rivals };
  return {
    schema: 1,
    provisional: provisionalReasons.length > 0,
    provisionalReasons,
    headline: withChoice(headline, decision, provisionalReasons.length > 0),
    study: studyFacts(layout, assessment),
    protocol: null,
    rubrics: rubricRows(layout),
    assumptions: assumptionsOf(layout, calendar, decision !== null),
    accounting,
    deviations: deviationsOf(layout, calendar.timezone),
    runs: layout.runs.map(({ row }) => row),
    cells: cellRows(layout),
    tasks: taskRows(layout),
    tools: tables.tools,
    participants: tables.participants,
    comparisons: tables.comparisons,
    h2: rivals && h2Of(layout, rivals),
    sensitivity: sensitivityOf(layout, claims, assessment.findings, leftovers),
    speedUp: layout.periods.map(speedUpRow),
    scores: layout.periods.map((period) => scoreRow(period, study.rubric)),
    measures: measureRows(layout),
    effort: layout.periods.map(effortRow),
    toolUse: toolUseRows(layout, recording),
    learning: learningOf(assessment, layout),
    coverage: logs.map(({ coverage }) => coverage),
    delivery,
    confounds: confoundsOf(layout, { logs, audit, recording }),
    decision,
    ratedSample: tables.ratedSample,
    agreement: agreementOf(layout),
    audit,
    rates: ratesOf(assessment, layout.tools, windowOf(study, replies)),
    findings,
    leftovers,
    inputs: assessment.inputs.map(({ file, format, bytes, sha256 }) => ({ file, format, bytes, sha256 })),
    diagnostics,
  };
}
