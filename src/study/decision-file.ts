import { z } from 'zod';

const PASS_K = ['pass_hat_k', 'strict_pass_hat_k', 'pass_at_k'] as const;
const EXPENSES = ['turns', 'working_seconds', 'tokens_per_success', 'cost_per_success'] as const;

/** The figures that a decision matrix can weigh or gate on. */
export const MEASURES = [
  ...PASS_K,
  'success_rate',
  'composite',
  'violation_free',
  'speed_up',
  ...EXPENSES,
  'setup',
] as const;
export type Measure = (typeof MEASURES)[number];

export const SETUP_VALUES = { unaided: 1, helped: 0.5, failed: 0 } as const;

const criterionSchema = z
  .strictObject({
    measure: z.enum(MEASURES),
    weight: z.number().min(0).default(1).describe('Relative to the other criteria.'),
    worst: z.number().optional().describe('The value that scores 0.'),
    best: z.number().optional().describe('The value that scores 1.'),
  })
  .refine(
    ({ worst, best }) => (worst === undefined ? best === undefined : best !== undefined && best !== worst),
    'give `worst` and `best` together, as two different numbers, or leave both out',
  );

const limit = z.union([z.number(), z.enum(['unaided', 'helped', 'failed'])]).optional();

/** Whether it needs k runs of a task. */
export const isPassK = (measure: Measure): boolean => PASS_K.some((each) => each === measure);

/** Whether less of it is better. These measures have no natural worst value. */
export const isExpense = (measure: Measure): boolean => EXPENSES.some((each) => each === measure);

const limitValue = (value: z.output<typeof limit>): number | null =>
  typeof value === 'string' ? SETUP_VALUES[value] : (value ?? null);

const gateSchema = z
  .strictObject({ measure: z.enum(MEASURES), at_least: limit, at_most: limit })
  .superRefine(({ measure, at_least, at_most }, context) => {
    const limits = [at_least, at_most].filter((value) => value !== undefined);
    const refuse = (message: string): void => context.addIssue({ code: 'custom', message });
    if (limits.length === 0) refuse('give the gate a limit: `at_least` or `at_most`');
    if (measure !== 'setup' && limits.some((value) => typeof value === 'string')) refuse(`${measure} needs a number`);
    if (!isExpense(measure) && measure !== 'composite' && limits.some((value) => Number(value) > 1)) {
      refuse(`${measure} is at most 1: write 0.8 for 80%`);
    }
  })
  .transform((gate) => ({
    measure: gate.measure,
    atLeast: limitValue(gate.at_least),
    atMost: limitValue(gate.at_most),
  }));

export const decisionSchema = z.strictObject({
  week: z.int().min(1).optional().describe('Decides on this week alone. Default: the whole study.'),
  criteria: z
    .array(criterionSchema)
    .refine((criteria) => criteria.some(({ weight }) => weight > 0), 'give at least one criterion a weight above 0')
    .refine((criteria) => new Set(criteria.map(({ measure }) => measure)).size === criteria.length, 'name each once')
    .optional()
    .describe('What is weighed.'),
  gates: z
    .array(gateSchema)
    .prefault([{ measure: 'setup', at_least: 'helped' }])
    .describe('A tool that fails one cannot win.'),
});

export type Criterion = z.output<typeof criterionSchema>;
export type Gate = z.output<typeof gateSchema>;

export const DEFAULT_CRITERIA: readonly Criterion[] = [
  { measure: 'pass_hat_k', weight: 40 },
  { measure: 'violation_free', weight: 25 },
  { measure: 'setup', weight: 15 },
  { measure: 'turns', weight: 10 },
  { measure: 'cost_per_success', weight: 10 },
];
