import type { Scores } from '../model/rating.js';
import { entryOf, remembering } from '../model/remembering.js';
import { type Rubrics, type RubricVersion, rubricNamed } from '../study/rubric-versions.js';

/** Remembers the answer for each set of scores: exact arithmetic is slow, and thousands of runs share a few sets. */
export function oncePerScores<Answer>(
  study: Rubrics,
  answerFor: (scores: Scores, rubric: RubricVersion) => Answer,
): (scores: Scores, rubricVersion: string | null) => Answer {
  const knownUnder = remembering((_rubric: RubricVersion) => new Map<string, Answer>());
  return (scores, rubricVersion) => {
    const rubric = rubricNamed(study, rubricVersion ?? undefined);
    const [known, key] = [knownUnder(rubric), rubric.dimensions.map(({ id }) => scores[id]).join()];
    return entryOf(known, key, () => answerFor(scores, rubric));
  };
}
