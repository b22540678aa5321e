import type { StoredPerson } from '../app/study/stored-person.js';
import type { Run } from '../model/run.js';
import type { Desk } from './desk.js';
import { fingerprint, nameOf, versionOf } from './episodes.js';
import { inOrder, type Placed } from './order.js';
import { adjudicationOf, isComplete, maySeeOthers, ratableOf, ratingsOf, ratingView } from './scoring.js';
import type { Disagreement, DisagreementsView, RatingView } from './views.js';

function largestGap(ratings: readonly RatingView[]): number {
  const gaps = Object.keys(ratings[0]?.scores ?? {}).map((dimension) => {
    const scores = ratings.flatMap((rating) => rating.scores[dimension] ?? []);
    return Math.max(...scores) - Math.min(...scores);
  });
  return Math.max(0, ...gaps);
}

/** An adjudication rests on the ratings as well as on the run. */
export const disputeVersion = (desk: Desk, run: Run): string => fingerprint([versionOf(run), ratingsOf(desk, run)]);

function disagreementsOf(
  desk: Desk,
  her: StoredPerson,
  rater: string,
): { runs: Placed<Disagreement>[]; withheld: number } {
  const runs: Placed<Disagreement>[] = [];
  let withheld = 0;
  for (const { item: run, ...place } of ratableOf(desk, her, rater)) {
    const ratings = ratingsOf(desk, run)
      .filter((rating) => rating.source !== 'adjudicated' && isComplete(desk, rating))
      .map((rating) => ratingView(desk, rating, run));
    const adjudication = adjudicationOf(desk, run);
    if (ratings.length < 2 && !adjudication) continue;
    if (!maySeeOthers(desk, run, rater)) withheld++;
    else if (adjudication || largestGap(ratings) > 0) {
      const item = {
        ...nameOf(run, desk.lens),
        version: disputeVersion(desk, run),
        conflict: new Set(ratings.map(({ success }) => success)).size > 1,
        ratings,
        adjudication: adjudication ? ratingView(desk, adjudication, run) : null,
      };
      runs.push({ item, ...place });
    }
  }
  return { runs, withheld };
}

/**
 * Between people and judges, and every adjudicated run, since its adjudication counts whatever they say by now.
 * Unsettled ones come first, and among them pass/fail conflicts, then the widest gaps.
 */
export function disagreements(desk: Desk, rater: string): DisagreementsView {
  const people = desk.people.map((her) =>
    desk.view(her, `disagreements for ${rater}`, 'scores', null, () => disagreementsOf(desk, her, rater)),
  );
  const runs = inOrder(people.map((hers) => hers.runs));
  const withheld = people.reduce((sum, hers) => sum + hers.withheld, 0);
  const urgency = ({ adjudication, conflict, ratings }: Disagreement): number =>
    (adjudication?.runHas === null ? 0 : 100) + (conflict ? 10 : 0) + largestGap(ratings);
  return { runs: runs.sort((a, b) => urgency(b) - urgency(a)), withheld };
}
