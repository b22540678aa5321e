import { type BenchmarkResult, compareText } from '../model/event.js';
import { distinct } from '../model/group.js';
import type { Localized } from '../model/language.js';
import type { CheckResult, Rating, Verdict } from '../model/rating.js';
import type { Run } from '../model/run.js';
import type { Rubric } from '../study/rubric-file.js';
import { type Rubrics, rubricNamed } from '../study/rubric-versions.js';
import { meanScores, type Outcome, outcomeOf } from './composite.js';
import { countMessages } from './ratings.js';
import { newestComplete } from './standing.js';

/** What the offline checks made of a run, or why they made nothing of it. */
export type Checked = { result: CheckResult; outcome: Outcome | null } | { result: null; reason: Localized };

// The tolerance of tau-bench's own pass^k.
const REWARD_TOLERANCE = 1e-6;

const NO_REWARD: Localized = {
  en: 'The benchmark gave this run no reward.',
  ko: '벤치마크가 이 실행에 보상 값을 주지 않았습니다.',
};

export const unscored = (ratings: Rating[], checks: CheckResult | null): Verdict => ({
  scoredBy: null,
  adjudicated: false,
  raters: [],
  scores: null,
  composite: null,
  success: null,
  unscoredReason: null,
  failureKind: null,
  rubricVersions: [],
  grewSinceRated: false,
  ratings,
  checks,
});

/**
 * The complete ratings of the first source that has any. An adjudication is a last word, so it is never averaged;
 * it settles nothing that people have since rated under a newer rubric.
 */
export function decidingRatings(ratings: Rating[], study: Rubrics): Rating[] {
  const byPeople = newestComplete(
    ratings.filter(({ source }) => source !== 'judge'),
    study,
  );
  const adjudication = byPeople.findLast(({ source }) => source === 'adjudicated');
  if (adjudication) return [adjudication];
  return byPeople.length > 0 ? byPeople : newestComplete(ratings, study);
}

function fromRatings(run: Run, deciding: Rating[], study: Rubrics, base: Verdict): Verdict {
  const rubric = rubricNamed(study, deciding[0]?.rubricVersion);
  const scores = meanScores(deciding, rubric);
  const outcome = outcomeOf(scores, rubric);
  const named = deciding.findLast(({ failureKind }) => failureKind !== undefined)?.failureKind;
  const messages = countMessages(run);
  return {
    ...base,
    ...outcome,
    scoredBy: deciding[0]?.source === 'judge' ? 'judge' : 'person',
    adjudicated: deciding[0]?.source === 'adjudicated',
    raters: distinct(deciding.map(({ rater }) => rater)).sort(compareText),
    scores,
    failureKind: outcome?.success ? null : (named ?? base.checks?.failureKind ?? null),
    rubricVersions: distinct(deciding.map(({ rubricVersion }) => rubricVersion)).sort(compareText),
    grewSinceRated: deciding.some(({ messagesSeen }) => messagesSeen !== undefined && messages > messagesSeen),
  };
}

function fromChecks(checks: CheckResult, outcome: Outcome | null, ratings: Rating[], rubric: Rubric): Verdict {
  const verdict = unscored(ratings, checks);
  verdict.scoredBy = 'checks';
  verdict.scores = checks.scores;
  verdict.composite = outcome?.composite ?? null;
  verdict.success = outcome?.success ?? null;
  verdict.failureKind = checks.failureKind;
  verdict.rubricVersions = [rubric.version];
  return verdict;
}

export function benchmarkVerdict({ reward, infrastructureError }: BenchmarkResult, ratings: Rating[]): Verdict {
  const base = unscored(ratings, null);
  if (reward === null) return { ...base, unscoredReason: NO_REWARD };
  const success = reward >= 1 - REWARD_TOLERANCE && reward <= 1 + REWARD_TOLERANCE;
  return { ...base, scoredBy: 'benchmark', success, failureKind: !success && infrastructureError ? 'outage' : null };
}

/** A run's scores from the first source that is complete. `ratings` are its current ones, oldest first. */
export function rubricVerdict(run: Run, ratings: Rating[], checked: Checked, study: Rubrics): Verdict {
  const deciding = ratings.length > 0 ? decidingRatings(ratings, study) : ratings;
  if (deciding.length > 0) return fromRatings(run, deciding, study, unscored(ratings, checked.result));
  return checked.result
    ? fromChecks(checked.result, checked.outcome, ratings, study.rubric)
    : { ...unscored(ratings, null), unscoredReason: checked.reason };
}
