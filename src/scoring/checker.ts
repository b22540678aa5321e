import { type Diagnose, warning } from '../model/diagnostic.js';
import type { Conversation } from '../model/event.js';
import type { Findings } from '../model/finding.js';
import type { Localized } from '../model/language.js';
import { entryOf } from '../model/remembering.js';
import type { Run } from '../model/run.js';
import type { Study } from '../study/study.js';
import { phraseCue } from '../text/cues.js';
import type { CheckContext } from './checks/check.js';
import { EFFORTS } from './checks/effort.js';
import { BUILT_IN_CHECKS, CHECK_FAMILIES } from './checks/index.js';
import { ownPhraseCheck } from './checks/own-phrases.js';
import { type Outcome, outcomeOf } from './composite.js';
import { type LogReach, reachFinder } from './log-reach.js';
import { type Dialogue, readDialogue } from './reading/dialogue.js';
import { rulesInForce } from './rules.js';
import { Tally } from './tally.js';
import type { Checked } from './verdict.js';

const REASONS = {
  off: {
    en: 'Nobody has rated it in full, and the offline checks are off.',
    ko: '완료된 채점이 없고, 자동 점검은 꺼져 있습니다.',
  },
  empty: { en: 'The log holds no request and no reply for it.', ko: '로그에 요청도 답변도 남아 있지 않습니다.' },
  lost: { en: 'The log lost the text of its answer.', ko: '로그에 답변 내용이 남아 있지 않습니다.' },
  pending: {
    en: 'The log ends before its answer. Import a later one.',
    ko: '답변이 오기 전에 로그가 끝납니다. 이후의 로그를 가져오세요.',
  },
} satisfies Record<string, Localized>;

const NO_PHRASES = phraseCue([]);

function answerIsLost({ last, exchanges }: Dialogue): boolean {
  const answer = last.replies.at(-1);
  return answer?.event.truncated === true && answer.text.trim() === '' && exchanges.at(-1)?.intent !== 'gives_up';
}

/** The log was taken while the agent was still at work. */
const isPending = ({ last: { request, calls, replies, error } }: Dialogue, reach: LogReach | undefined): boolean =>
  replies.length === 0 &&
  error === null &&
  [request, calls.at(-1)].some((step) => step && step.event.id === reach?.last.id);

/** Prepares the rubric's offline checks once, for all the runs of a study. */
export function createChecker(
  study: Study,
  conversations: readonly Conversation[],
  findings: Findings,
  diagnose: Diagnose,
): (run: Run) => Checked {
  const rules = study.checks ? rulesInForce(study.rubric) : [];
  const tally = new Tally(study.rubric, rules);
  if (tally.checked.length === 0) return () => ({ result: null, reason: REASONS.off });
  for (const id of tally.unchecked) diagnose(warning(['unchecked_dimension', id]));

  const ownRules = rules.filter(({ id }) => !BUILT_IN_CHECKS.has(id));
  const observers = [...CHECK_FAMILIES.map(({ observe }) => observe), ...ownRules.map(ownPhraseCheck)];
  const cues = new Map(
    rules.filter(({ phrases }) => phrases.length > 0).map(({ id, phrases }) => [id, phraseCue(phrases)]),
  );
  const phrases: CheckContext['phrases'] = (check) => cues.get(check) ?? NO_PHRASES;
  const personPhrases = EFFORTS.filter(({ check }) => cues.has(check)).map(({ intent, check }) => ({
    intent,
    cue: phrases(check),
  }));
  const reachOf = reachFinder(conversations);
  const tasks = new Map(study.tasks.map((task) => [task.id, task]));

  // Exact arithmetic is slow, and few sets of scores occur.
  const outcomes = new Map<string, Outcome | null>();

  return (run) => {
    const dialogue = readDialogue(run.events, personPhrases);
    if (!dialogue) return { result: null, reason: REASONS.empty };
    if (answerIsLost(dialogue)) return { result: null, reason: REASONS.lost };
    const reach = reachOf(run.anchor);
    if (isPending(dialogue, reach)) return { result: null, reason: REASONS.pending };
    dialogue.callsUnrecorded ||= reach?.showsCalls === false;
    const context = { dialogue, task: tasks.get(run.task), findings, phrases };
    const result = tally.result(observers.flatMap((observe) => observe(context)));
    const key = study.rubric.dimensions.reduce((digits, { id }) => digits + result.scores[id], '');
    const outcome = entryOf(outcomes, key, () => outcomeOf(result.scores, study.rubric));
    if (outcome?.success) result.failureKind = null;
    return { result, outcome };
  };
}
