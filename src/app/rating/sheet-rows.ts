import { type Rating, raterKey, type Verdict } from '../../model/rating.js';
import { newestComplete, outcomeOfRating } from '../../scoring/index.js';
import type { Filled } from '../../sheets/layout.js';
import { type Rubrics, rubricNamed, scoresThatHold } from '../../study/rubric-versions.js';

/** People's ratings of a run under an earlier rubric, with the scores that still hold. */
export function toRateAgain({ ratings }: Verdict, study: Rubrics, rater?: string): Filled[] {
  return ratings
    .filter((rating) => rating.source !== 'judge' && rubricNamed(study, rating.rubricVersion) !== study.rubric)
    .filter((rating) => Object.keys(rating.scores).length > 0)
    .filter((rating) => rater === undefined || raterKey(rating.rater) === raterKey(rater))
    .map((rating) => ({ ...rating, scores: scoresThatHold(study, rating) }));
}

/** One row for a run that people scored differently and nobody has settled, with the scores that they share. */
export function toAdjudicate({ ratings, adjudicated }: Verdict, study: Rubrics, rater?: string): Filled[] {
  const byPeople = ratings.filter(({ source }) => source === 'person');
  const disputed = newestComplete(byPeople, study);
  const [first] = disputed;
  if (adjudicated || !first) return [];
  const isShared = ([id, score]: [string, number]): boolean => disputed.every(({ scores }) => scores[id] === score);
  if (Object.entries(first.scores).every(isShared)) return [];
  const scores = Object.fromEntries(Object.entries(scoresThatHold(study, first)).filter(isShared));
  const withVerdict = (rating: Rating) => ({ ...rating, success: outcomeOfRating(rating, study)?.success === true });
  return [{ rater, source: 'adjudicated', scores, disputed: disputed.map(withVerdict) }];
}
