import { mean } from 'simple-statistics';
import type { Stratum } from './exact-test.js';
import { type Estimate, moverInterval, paddedInterval } from './intervals.js';
import { containing, difference, type Interval } from './numbers.js';
import { meanEstimate, meanOverCells, passHatK, type Tally } from './pass-k.js';

export interface Gap {
  a: Estimate;
  b: Estimate;
  gap: number;
  /** For repeating these same tasks. */
  interval: Interval;
  /** The strata that it rests on. */
  shared: Stratum[];
}

export const isComparable = ({ a, b }: Stratum, k: number): boolean => a.n >= k && b.n >= k;

const sideOf = (strata: readonly Stratum[], side: 'a' | 'b'): Tally[] => strata.map((stratum) => stratum[side]);

/** pass^k of one tool of the two. */
export const meanOfSide = (strata: readonly Stratum[], side: 'a' | 'b', k: number): number | null =>
  meanEstimate(sideOf(strata, side), k);

/** The gap of `compareTools`, without the cost of its intervals. */
export function meanGap(strata: readonly Stratum[], k: number): number | null {
  const shared = strata.filter((stratum) => isComparable(stratum, k));
  const [a, b] = [meanOfSide(shared, 'a', k), meanOfSide(shared, 'b', k)];
  return a === null || b === null ? null : difference(a, b);
}

/** pass^k of `a` minus that of `b`, over the strata in which both have k runs; null if there is none. */
export function compareTools(strata: readonly Stratum[], k: number): Gap | null {
  const shared = strata.filter((stratum) => isComparable(stratum, k));
  const [a, b] = [meanOverCells(sideOf(shared, 'a'), k), meanOverCells(sideOf(shared, 'b'), k)];
  if (!a || !b) return null;
  const gap = difference(a.estimate, b.estimate);
  return { a, b, gap, interval: containing(moverInterval([a], [b]), gap), shared };
}

export const gapIn = ({ a, b }: Stratum, k: number): number => (passHatK(a, k) ?? 0) - (passHatK(b, k) ?? 0);

/** Each person's mean gap over her strata in which both tools have k runs. People with none are left out. */
export function gapsByPerson(strata: readonly Stratum[], k: number): Map<Tally['person'], number> {
  const shared = strata.filter((stratum) => isComparable(stratum, k));
  const gapOf = (person: Tally['person']): number =>
    mean(shared.filter(({ a }) => a.person === person).map((stratum) => gapIn(stratum, k)));
  return new Map([...new Set(shared.map(({ a }) => a.person))].map((person) => [person, gapOf(person)]));
}

/** For the mean gap on new tasks like the ones that gave these gaps. */
export function gapIntervalLikeThese(gaps: number[]): Interval {
  const [lower, upper] = paddedInterval(gaps.map((gap) => (gap + 1) / 2));
  return [2 * lower - 1, 2 * upper - 1];
}
