import { eventFinder, type FindEvent, holderFinder } from '../model/anchors.js';
import { type Diagnose, warning } from '../model/diagnostic.js';
import { type Conversation, isReply } from '../model/event.js';
import { groupBy } from '../model/group.js';
import { runIdOf } from '../model/ids.js';
import type { Problem } from '../model/problems/index.js';
import type { RatedRun, Rater } from '../model/problems/ratings.js';
import type { Rating } from '../model/rating.js';
import type { Episode, Run } from '../model/run.js';
import type { Rubrics } from '../study/rubric-versions.js';
import { missingFrom, onlyMeasures, standingRating } from './standing.js';

/** Turns plus replies: what a rating records as `messagesSeen`. */
export const countMessages = ({ turns, events }: Pick<Episode, 'turns' | 'events'>): number =>
  turns + events.filter((event) => isReply(event) && !event.background).length;

const raterKey = ({ source, rater }: Rating): string => `${source}\n${rater}`;

const nameOf = ({ id, tool, task, week, repeat }: Run): RatedRun => ({ id, tool, task, week, repeat });

const whose = ({ rater, source }: Rating): Rater => ({ rater, source });

function lossOf(rating: Rating, eventExists: boolean): Problem {
  const run = `${runIdOf(rating.anchor)} (${rating.anchor.tool})`;
  return eventExists
    ? ['rated_run_dissolved', whose(rating), run, rating.task ?? null]
    : ['rated_run_missing', whose(rating), run];
}

/** `given` are all of one rater's ratings within the run, of which `rating` stands. */
function* problemsOf(rating: Rating, given: Rating[], run: Run, study: Rubrics, find: FindEvent): Generator<Problem> {
  const [seen, left] = [rating.messagesSeen, countMessages(run)];
  const starts = new Set(given.map(({ anchor }) => find(anchor)));
  const ratedWhole = seen === left && given.every(({ messagesSeen }) => messagesSeen);
  if (starts.size > 1 && !ratedWhole) yield ['rated_runs_merged', rating.rater, starts.size, nameOf(run)];
  // A person who has labelled or confirmed the run knows its task.
  if (rating.task !== undefined && rating.task !== run.task && !run.confirmed)
    yield ['rated_run_relabelled', whose(rating), rating.task, nameOf(run)];
  if (seen !== undefined && seen > left) yield ['rated_run_shortened', whose(rating), nameOf(run), seen, left];
  const lastScored = given.findLast((each) => !onlyMeasures(each));
  const missing = lastScored ? missingFrom(lastScored, study) : [];
  if (lastScored && missing.length > 0) yield ['incomplete_rating', whose(lastScored), nameOf(run), missing];
}

export interface RatingsInput {
  runs: readonly Run[];
  /** Oldest first. */
  ratings: readonly Rating[];
  conversations: readonly Conversation[];
  diagnose: Diagnose;
}

/** The current rating of each rater and source, oldest first, under the run that now holds its first message. */
export function ratingsByRun(input: RatingsInput, study: Rubrics): Map<Run, Rating[]> {
  const { runs, ratings, conversations, diagnose } = input;
  const placed = new Map<Run, Rating[]>();
  if (ratings.length === 0) return placed;
  const [findEvent, holderOf] = [eventFinder(conversations), holderFinder(runs)];

  for (const [run, ofRun] of groupBy(ratings, ({ anchor }) => holderOf(anchor))) {
    if (!run) {
      const lost = new Map(ofRun.map((rating) => [`${raterKey(rating)}\n${runIdOf(rating.anchor)}`, rating]));
      for (const rating of lost.values()) diagnose(warning(lossOf(rating, findEvent(rating.anchor) !== undefined)));
      continue;
    }
    const byRater = groupBy(ofRun, raterKey);
    const lasts = ofRun.filter((rating) => byRater.get(raterKey(rating))?.at(-1) === rating);
    const current = lasts.map((last) => {
      const given = byRater.get(raterKey(last)) ?? [];
      const rating = standingRating(given, study) ?? last;
      for (const problem of problemsOf(rating, given, run, study, findEvent)) diagnose(warning(problem));
      return rating;
    });
    placed.set(run, current);
  }
  return placed;
}
