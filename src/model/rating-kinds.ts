export const FAILURE_KINDS = ['policy', 'wrong_tool', 'wrong_argument', 'missed_context', 'outage', 'gave_up'] as const;
export type FailureKind = (typeof FAILURE_KINDS)[number];

export const RATING_SOURCES = ['person', 'adjudicated', 'judge'] as const;
export type RatingSource = (typeof RATING_SOURCES)[number];
