import type { Scores } from '../model/rating.js';
import { add, divide, isAtLeast, multiply, toFraction, toNumber } from './fraction.js';

/** The part of a rubric that decides success. For a what-if, pass `{ ...rubric, threshold }`. */
export interface SuccessRule {
  dimensions: readonly { id: string; weight: number }[];
  threshold: number;
  minimum?: number | undefined;
}

export interface Outcome {
  composite: number;
  success: boolean;
}

export const missingDimensions = (scores: Scores, { dimensions }: SuccessRule): string[] =>
  dimensions.filter(({ id }) => !Number.isFinite(scores[id])).map(({ id }) => id);

/**
 * The weighted mean and whether it succeeds; null while a score is missing. It is worked out in fractions,
 * since in floating point 4, 4, 4, 4 weighted 0.4, 0.3, 0.2, 0.1 falls short of 4.
 */
export function outcomeOf(scores: Scores, rule: SuccessRule): Outcome | null {
  if (missingDimensions(scores, rule).length > 0) return null;
  const terms = rule.dimensions.map(({ id, weight }) => ({ score: scores[id] ?? 0, weight: toFraction(weight) }));
  const mean = divide(
    terms.map(({ score, weight }) => multiply(toFraction(score), weight)).reduce(add),
    terms.map(({ weight }) => weight).reduce(add),
  );
  const meetsMinimum = terms.every(({ score }) => rule.minimum === undefined || score >= rule.minimum);
  return { composite: toNumber(mean), success: meetsMinimum && isAtLeast(mean, toFraction(rule.threshold)) };
}

/** Each dimension's mean over complete score sets, rounded once so that `outcomeOf` can recover the fraction. */
export function meanScores(ratings: readonly { scores: Scores }[], { dimensions }: SuccessRule): Scores {
  const mean = (id: string): number =>
    toNumber(divide(ratings.map(({ scores }) => toFraction(scores[id] ?? 0)).reduce(add), toFraction(ratings.length)));
  return Object.fromEntries(dimensions.map(({ id }) => [id, mean(id)]));
}
