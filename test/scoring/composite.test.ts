import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { meanScores } from '../../src/scoring/composite.js';
import { outcomeOf } from '../../src/scoring/index.js';
import { fixture } from '../support/files.js';

const rule = (weights, rest) => ({ dimensions: weights.map((weight, id) => ({ id, weight })), threshold: 4, ...rest });
const EQUAL = rule([1, 1, 1, 1]);
const { cases } = JSON.parse(readFileSync(fixture('statistics-reference.json'), 'utf8')).methods.runSuccess;

test.each(cases)('runSuccess reference value: $name', ({ input, expected }) => {
  expect(outcomeOf(input.scores, EQUAL) ?? { composite: null, success: null }).toEqual(expected);
});

test('weights that floating point sums to 3.9999999999999996 still succeed', () => {
  expect(outcomeOf([4, 4, 4, 4], rule([0.4, 0.3, 0.2, 0.1]))).toEqual({ composite: 4, success: true });
});

test('a minimum fails a run whose composite would pass', () => {
  expect(outcomeOf([1, 5, 5, 5], { ...EQUAL, minimum: 3 })).toEqual({ composite: 4, success: false });
  expect(outcomeOf([3, 5, 5, 5], { ...EQUAL, minimum: 3 }).success).toBe(true);
});

test('success agrees with whole-number arithmetic for any raters, weights and threshold', () => {
  const four = (min, max) => fc.array(fc.integer({ min, max }), { minLength: 4, maxLength: 4 });
  const raters = fc.array(four(3, 5), { minLength: 1, maxLength: 7 });
  const sum = (values) => values.reduce((a, b) => a + b);
  const agrees = (sets, tenths, threshold) => {
    const weighted = rule(
      tenths.map((weight) => weight / 10),
      { threshold: threshold / 10 },
    );
    const points = sum(sets.map((scores) => sum(scores.map((value, index) => value * tenths[index]))));
    return (
      outcomeOf(
        meanScores(
          sets.map((scores) => ({ scores })),
          weighted,
        ),
        weighted,
      ).success ===
      points * 10 >= threshold * sum(tenths) * sets.length
    );
  };
  fc.assert(fc.property(raters, four(1, 4), fc.constantFrom(39, 40, 41), agrees), { numRuns: 1000 });
});
