import { mean, median } from 'simple-statistics';

export type Interval = [number, number];

/** What each end of a 95% interval leaves out. */
export const TAIL = 0.025;

/** Signs and thresholds are compared with this much room for rounding. */
export const TOLERANCE = 1e-9;

export const signOf = (value: number): -1 | 0 | 1 => (value > TOLERANCE ? 1 : value < -TOLERANCE ? -1 : 0);

/** `a - b`, but exactly 0 where only the order of a sum tells them apart. */
export const difference = (a: number, b: number): number =>
  Math.abs(a - b) <= 1e-13 * Math.max(Math.abs(a), Math.abs(b)) ? 0 : a - b;

export const ratio = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole);

export const meanOrNull = (values: number[]): number | null => (values.length === 0 ? null : mean(values));

export const medianOrNull = (values: number[]): number | null => (values.length === 0 ? null : median(values));

export const containing = ([lower, upper]: Interval, estimate: number): Interval => [
  Math.min(lower, estimate),
  Math.max(upper, estimate),
];

export function sumOf<Item>(items: Iterable<Item>, amountOf: (item: Item) => number): number {
  let total = 0;
  for (const item of items) total += amountOf(item);
  return total;
}

export const countOf = <Item>(items: Iterable<Item>, test: (item: Item) => boolean): number =>
  sumOf(items, (item) => (test(item) ? 1 : 0));
