import type { z } from 'zod';
import type { forgetRule, gap } from './recorded.js';

/** Epoch milliseconds, both ends included. */
export type Span = [from: number, to: number];

/** A forgotten run keeps its place in its cell, or forgetting a failure would raise pass^k unseen. */
export type Gap = z.output<typeof gap>;

/** What a study must never store again. It holds none of the forgotten text, and is about one person. */
export type ForgetRule = z.output<typeof forgetRule>;

export const gapsOf = (rules: readonly ForgetRule[]): Gap[] => rules.flatMap(({ gaps = [] }) => gaps);

export const withdrawnBy = (rules: readonly ForgetRule[]): string[] => [
  ...new Set(rules.flatMap((rule) => (rule.type === 'withdrawal' ? rule.id : []))),
];
