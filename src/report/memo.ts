// One page for a manager: the choice or why there is none, three reasons, one figure, the risks and what to do next.
// It is made of figures and the tools' names alone, so it holds nothing that was said in a chat.

import type { DecisionMatrix } from '../analysis/types.js';
import { isPassK } from '../study/decision-file.js';
import { type Chart, charts, type Document, lead, list, note, paragraph } from './document.js';
import { clip, percent, prose } from './format.js';
import { strayedInWeeks } from './sections/audit.js';
import { inItsUnit } from './sections/decision.js';
import { isFinal, masthead, whoScored } from './sections/masthead.js';
import { isPartial, isSettled, MOST_TOOLS_IN_MEMO, spanOf, toolsInMemo, wholeStudy } from './standing.js';
import { hasViolation, toolName, type View } from './view.js';
import { DECISION_WORDS } from './wording/decision.js';
import { MASTHEAD_WORDS } from './wording/masthead.js';
import { MEMO_WORDS, type NoChoice } from './wording/memo.js';

type Criterion = DecisionMatrix['criteria'][number];

// What one page holds.
const MOST = { tools: MOST_TOOLS_IN_MEMO, reasons: 3, risks: 6, against: 2, steps: 3, nameLength: 32, titleLength: 70 };
const MOST_RUNS_CALLED_FEW = 2;

const nameOf = (tool: string): string => clip(toolName(tool), MOST.nameLength);

const firstOf = (most: number, items: readonly (string | false | null)[]): string[] =>
  items.filter((item) => typeof item === 'string').slice(0, most);

/** "Hermes 83%, OpenClaw 50%". */
function byTool<Row extends { tool: string }>(view: View, rows: readonly Row[], figure: (row: Row) => string): string {
  const shown = toolsInMemo(view);
  return rows
    .filter(({ tool }) => shown.includes(tool))
    .map((row) => `${nameOf(row.tool)} ${figure(row)}`)
    .join(', ');
}

function whyNoChoice(view: View): NoChoice {
  const { headline, decision } = view.report;
  const outcome = decision?.outcome;
  if (outcome === 'none_eligible' || outcome === 'tie') return outcome;
  if (headline.guessed) return 'nothing_rated';
  if (headline.reason !== null && (headline.reason !== 'tie' || !decision)) return headline.reason;
  return outcome === 'unsettled' ? outcome : 'not_enough_data';
}

function choice(view: View): string {
  const words = MEMO_WORDS[view.language];
  const { headline } = view.report;
  if (headline.choice !== null) return words.choose(nameOf(headline.choice), headline.firm);
  return words.noChoice(words.because(view.k)[whyNoChoice(view)], isFinal(view.report));
}

/** The report's headline in plain words, and how the choice stands to it. */
function standing(view: View): string {
  const words = MEMO_WORDS[view.language];
  const { headline, decision } = view.report;
  const { leader, evidence, reason, contenders } = headline;
  const isWeighed = decision?.outcome === 'winner';
  return prose([
    decision?.outcome === 'only_eligible' && words.onlyEligible,
    leader !== null && words.moreReliable(spanOf(view), nameOf(leader), evidence === 'clear'),
    reason === 'tie' && words.asReliable(spanOf(view), contenders.slice(0, MOST.tools).map(nameOf)),
    headline.choice !== null && reason !== null && reason !== 'tie' && words.unranked(words.because(view.k)[reason]),
    isWeighed && decision.week === null && headline.choice !== leader && words.restsOnOthers,
    isWeighed && decision.week !== null && words.ofWeek(decision.week),
  ]);
}

function reliability(view: View): string | false {
  const words = MEMO_WORDS[view.language];
  const { tools, guessed } = view.report.headline;
  const rows = wholeStudy(view);
  const figures = byTool(view, tools, ({ tool, passHatK }) => {
    const row = rows.find((each) => each.tool === tool);
    const figure = passHatK === null ? view.common.unknown : percent(passHatK);
    return row?.bounds && isPartial(row) ? words.range(figure, percent(row.bounds[0]), percent(row.bounds[1])) : figure;
  });
  const label = words.guess(words.measures(view.k).pass_hat_k, guessed);
  return tools.some(({ passHatK }) => passHatK !== null) && `${label}: ${figures}.`;
}

/** Facts that any study has, for where the matrix gives fewer than three reasons. */
function plainFacts(view: View, told: ReadonlySet<string>): (string | false)[] {
  const words = MEMO_WORDS[view.language];
  const { audit, accounting, headline } = view.report;
  const scored = wholeStudy(view).filter(({ n }) => n > 0);
  const audited = view.rulesInForce().length > 0 ? audit.filter(({ overall }) => overall.runs > 0) : [];
  const withCode = byTool(view, audited, ({ overall, lowerBound }) =>
    words.attempts(overall.runsWithViolation.length, overall.runs, lowerBound),
  );
  const successes = byTool(view, scored, ({ successes, n }) => words.attempts(successes, n, false));
  return [
    !told.has('pass_hat_k') && reliability(view),
    !told.has('violation_free') && withCode !== '' && `${words.withCode}: ${withCode}.`,
    !told.has('success_rate') && successes !== '' && `${words.guess(words.succeeded, headline.guessed)}: ${successes}.`,
    words.progress(accounting.done, accounting.planned, accounting.scored - accounting.scoredBy.checks),
  ];
}

function criterionFact(view: View, { measure, tools }: Criterion | DecisionMatrix['gates'][number]): string {
  const words = MEMO_WORDS[view.language];
  // The same figures as the headline and the chart, unless the matrix looks at one week.
  const asHeadline = measure === 'pass_hat_k' && view.report.decision?.week === null && reliability(view);
  if (asHeadline) return asHeadline;
  const figures = byTool<(typeof tools)[number]>(view, tools, (entry) => {
    const { value } = entry;
    if (value === null && ('score' in entry ? entry.score : entry.passed) !== null)
      return DECISION_WORDS[view.language].noSuccess;
    return isPassK(measure) && value !== null ? percent(value) : inItsUnit(view, measure, value);
  });
  return `${words.measures(view.k)[measure]}: ${figures}.`;
}

/** The criteria that speak for the choice, or with `sign` −1 against it, the weightiest first. */
const pulling = ({ report }: View, sign: 1 | -1): Criterion[] =>
  (report.decision?.criteria ?? [])
    .filter(({ pull }) => sign * (pull ?? 0) > 0)
    .sort((a, b) => sign * ((b.pull ?? 0) - (a.pull ?? 0)));

function reasons(view: View): string[] {
  const failed = (view.report.decision?.gates ?? []).filter(({ tools }) =>
    tools.some(({ passed }) => passed === false),
  );
  const inFavour = pulling(view, 1);
  const told = new Set([...failed, ...inFavour, ...pulling(view, -1)].map(({ measure }) => measure));
  return firstOf(MOST.reasons, [
    ...failed.map((gate) => MEMO_WORDS[view.language].requirement(criterionFact(view, gate))),
    ...inFavour.map((criterion) => criterionFact(view, criterion)),
    ...plainFacts(view, told),
  ]);
}

/** The tools in question that showed code or asked for technical work, in a reply or a notice. */
function showedCode({ report: { audit, headline } }: View): string[] {
  return audit
    .filter(({ tool }) => headline.choice === null || tool === headline.choice)
    .filter((row) => hasViolation(row) || strayedInWeeks(row) || hasViolation({ violations: row.notices }))
    .slice(0, MOST.tools)
    .map(({ tool }) => nameOf(tool));
}

function risks(view: View): string[] {
  const words = MEMO_WORDS[view.language];
  const { headline, accounting, sensitivity, confounds, audit, study, protocol } = view.report;
  const toEnd = sensitivity.flips.find(({ of, unit }) => of === 'lead' && unit === 'runs')?.amount ?? Infinity;
  const exposing = showedCode(view);
  const lacking = accounting.owed + accounting.closed + accounting.unscored;
  const people = study.participants.length;
  const against = pulling(view, -1).slice(0, MOST.against);
  return [
    ...firstOf(MOST.risks - 1, [
      against.length > 0 && prose([words.against, ...against.map((criterion) => criterionFact(view, criterion))]),
      isSettled(view) && toEnd <= MOST_RUNS_CALLED_FEW && words.fragile(toEnd, headline.leader === null),
      accounting.scoredBy.checks > 0 && words.guessed(accounting.scoredBy.checks),
      lacking > 0 && words.lacking(lacking),
      exposing.length > 0 && words.exposes(exposing),
      (confounds.length > 0 || Boolean(protocol?.locked)) && words.unequal(confounds.length > 0),
      accounting.scoredBy.judge > 0 && words.judged(accounting.scoredBy.judge),
      (accounting.flagsWaiting > 0 || audit.some(({ lowerBound }) => lowerBound)) && words.auditOpen,
    ]),
    study.benchmark ? words.benchmark : words.fewPeople(headline.onlyParticipant ? 1 : Math.max(1, people)),
  ];
}

function nextSteps(view: View): string[] {
  const words = MEMO_WORDS[view.language];
  const { headline, accounting, decision } = view.report;
  const unrated = accounting.scoredBy.checks + accounting.unscored;
  const needsMore = headline.evidence !== 'clear' && accounting.owed === 0 && unrated === 0 && accounting.done > 0;
  const unknown = decision?.outcome === 'not_enough_data' && isSettled(view);
  return firstOf(MOST.steps, [
    accounting.done === 0 && words.findRuns,
    unrated > 0 && words.rate(unrated),
    accounting.done > 0 && accounting.owed > 0 && words.finish(accounting.owed),
    accounting.unconfirmed + accounting.flagsWaiting > 0 &&
      words.confirm(accounting.unconfirmed, accounting.flagsWaiting),
    unknown && words.fillIn,
    needsMore && (headline.reason === 'one_tool' ? words.addTool : words.repeatMore(view.several)),
    headline.choice !== null && words.pilot(nameOf(headline.choice)),
    headline.choice === null && words.decideLater,
  ]);
}

export function memoDocument(view: View, figure: Chart | undefined): Document {
  const words = MEMO_WORDS[view.language];
  const { study } = view.report;
  const about = MASTHEAD_WORDS[view.language];
  const { title, stamps } = masthead(view);
  const summary = standing(view);
  const size = [about.participants(Math.max(1, study.participants.length)), words.weeks(study.weeks)];
  const leftOut = study.tools.length - MOST.tools;
  return {
    title: words.title(clip(title, MOST.titleLength)),
    stamps,
    subtitle: study.benchmark ? about.benchmark : size.join(' · '),
    opening: [lead(choice(view)), summary !== '' && paragraph(summary)],
    sections: [
      { id: 'why', title: words.why, blocks: [list(reasons(view)), charts(figure)] },
      { id: 'risks', title: words.risks, blocks: [list(risks(view))] },
      {
        id: 'next',
        title: words.next,
        blocks: [
          list(nextSteps(view)),
          note(prose([`${whoScored(view)}.`, leftOut > 0 && words.moreTools(leftOut), words.detail])),
        ],
      },
    ],
  };
}
