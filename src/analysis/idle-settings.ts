import { type Diagnostic, warning } from '../model/diagnostic.js';
import type { Problem } from '../model/problems/index.js';
import type { Layout } from './layout.js';

/** Settings that name a tool or a week that the study lacks. They would otherwise do nothing, in silence. */
export function idleSettings({ study, tools, isBenchmark }: Layout): Diagnostic[] {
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
