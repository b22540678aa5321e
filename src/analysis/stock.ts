import { type Diagnostic, inLanguage, warning } from '../model/diagnostic.js';
import type { Problem } from '../model/problems/index.js';
import type { Assessment } from './assessment.js';
import { deliveryRows, deliveryWarnings } from './delivery.js';
import { type Rivals, rivalsOf } from './h2.js';
import { type Layout, layOut } from './layout.js';
import type { Report } from './types.js';

interface Stock extends Pick<Report, 'diagnostics'> {
  layout: Layout;
  delivery: ReturnType<typeof deliveryRows>;
  rivals: Rivals | null;
}

/** Settings that name a tool or a week that the study lacks. They would otherwise do nothing, in silence. */
function idleSettings({ study, tools, isBenchmark }: Layout): Diagnostic[] {
  if (isBenchmark) return [];
  const { setup, decision, h2, weeks = Infinity } = study;
  const problems = Object.keys(setup)
    .filter((tool) => !tools.includes(tool))
    .map((tool): Problem => ['setup_of_unknown_tool', tool]);
  const beyond = (key: string, week: number): Problem => ['week_beyond_study', key, week, weeks];
  if (decision.week !== undefined && decision.week > weeks) problems.push(beyond('decision.week', decision.week));
  for (const { id, weeks: planned = [] } of study.tasks) {
    for (const week of planned) if (week > weeks) problems.push(beyond(`tasks.${id}.weeks`, week));
  }
  // A study of one week has no H2 by default, which is no mistake.
  if (h2.weeks[1] > Math.max(weeks, 2)) problems.push(beyond('h2.weeks', h2.weeks[1]));
  return problems.map((problem) => warning(problem, study.file));
}

/** What a study holds and what is wrong with it, before any statistic. A report and `status` both start here. */
export function takeStock(assessment: Assessment): Stock {
  const layout = layOut(assessment);
  const delivery = deliveryRows(assessment, layout.tools);
  const found = [...assessment.diagnostics, ...idleSettings(layout), ...deliveryWarnings(delivery)];
  const rivals = rivalsOf(layout, (diagnostic) => found.push(diagnostic));
  return { layout, delivery, rivals, diagnostics: found.map((each) => inLanguage(each, assessment.study.language)) };
}
