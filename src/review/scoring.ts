import { isRun } from '../app/decisions/episodes.js';
import { sampledRuns } from '../app/rating/sample.js';
import type { StoredPerson } from '../app/study/stored-person.js';
import { type Rating, raterKey } from '../model/rating.js';
import type { Run } from '../model/run.js';
import { blindPlace } from '../privacy/blind.js';
import { countMessages, missingFrom, onlyMeasures, outcomeOfRating, standingRating } from '../scoring/index.js';
import { decidingRatings } from '../scoring/verdict.js';
import type { NumberedAction } from '../store/history.js';
import { rubricNamed, scoresThatHold } from '../study/rubric-versions.js';
import { entriesOf } from './conversation.js';
import type { Desk } from './desk.js';
import { episodeWithId, versionOf } from './episodes.js';
import { shownNote } from './notes.js';
import { byPlace, inOrder, type Placed } from './order.js';
import type { QueueItem, RatingView, RunView } from './views.js';

type Rated = Pick<Rating, 'rater' | 'scores' | 'note' | 'failureKind' | 'messagesSeen' | 'rubricVersion'> &
  Pick<RatingView, 'source'>;

function changeSince({ messagesSeen, scores }: Rated, run: Run): RatingView['runHas'] {
  if (messagesSeen === undefined || Object.keys(scores).length === 0) return null;
  const now = countMessages(run);
  return now === messagesSeen ? null : now > messagesSeen ? 'grown' : 'shrunk';
}

export function ratingView({ study, lens }: Desk, rating: Rated, run: Run): RatingView {
  const { rater, source, scores, note, failureKind } = rating;
  const outcome = outcomeOfRating(rating, study);
  return {
    rater: lens.blindText(rater),
    source,
    scores,
    note: shownNote(note, lens),
    failureKind: failureKind ?? null,
    composite: outcome?.composite ?? null,
    success: outcome?.success ?? null,
    runHas: changeSince(rating, run),
  };
}

export const ratingsOf = (desk: Desk, run: Run): Rating[] => desk.verdictOf(run)?.ratings ?? [];

export const isOwn = (rating: Rating, rater: string): boolean =>
  rating.source === 'person' && raterKey(rating.rater) === raterKey(rater);

const ownRating = (desk: Desk, run: Run, rater: string): Rating | undefined =>
  ratingsOf(desk, run).find((rating) => isOwn(rating, rater));

/** The rater's own rating of the run, as it stood before `action`, or without one as it stands now. */
export function ratingBefore(desk: Desk, run: Run, rater: string, action?: NumberedAction): Rating | undefined {
  const { study } = desk;
  const given: Rating[] = [];
  for (const each of desk.actions) {
    if (each === action) break;
    for (const rating of each.undone ? [] : each.ratings) {
      if (rating.anchor.participant !== run.anchor.participant || desk.holderOf(rating.anchor) !== run) continue;
      if (isOwn(rating, rater) && !onlyMeasures(rating)) given.push(rating);
    }
  }
  const begun = given.findLast(({ rubricVersion }) => rubricNamed(study, rubricVersion) === study.rubric);
  return begun ?? standingRating(given, study);
}

/** As a form of the current rubric shows it: with the scores that still hold. */
const carriedOver = ({ study }: Desk, rating: Rating | undefined): Rating | undefined =>
  rating && { ...rating, scores: scoresThatHold(study, rating), rubricVersion: study.rubric.version };

export const isComplete = (desk: Desk, rating: Rating | undefined): boolean =>
  rating !== undefined && missingFrom(rating, desk.study).length === 0;

/** The one that counts. */
export const adjudicationOf = (desk: Desk, run: Run): Rating | undefined =>
  decidingRatings(ratingsOf(desk, run), desk.study).find(({ source }) => source === 'adjudicated');

export const maySeeOthers = (desk: Desk, run: Run, rater: string): boolean =>
  !desk.lens.blind || isComplete(desk, ownRating(desk, run, rater));

export function ratableOf({ study, lens, onlySample }: Desk, her: StoredPerson, rater: string): Placed<Run>[] {
  const { runs } = her.cut.result;
  return (onlySample ? sampledRuns(study, runs) : runs)
    .filter(({ exclusion, benchmark }) => !exclusion && !benchmark)
    .map((run) => ({ item: run, lot: lens.blind ? blindPlace(run.id, rater) : '', time: run.startedAt ?? 0 }))
    .sort(byPlace);
}

export function scoringQueue(desk: Desk, rater: string): QueueItem[] {
  const itemOf = (run: Run): QueueItem => {
    const own = carriedOver(desk, ownRating(desk, run, rater));
    return { id: run.id, done: own !== undefined && isComplete(desk, own) && changeSince(own, run) === null };
  };
  const queueOf = (her: StoredPerson): Placed<QueueItem>[] =>
    ratableOf(desk, her, rater).map((placed) => ({ ...placed, item: itemOf(placed.item) }));
  return inOrder(desk.people.map((her) => desk.view(her, `queue for ${rater}`, 'scores', null, () => queueOf(her))));
}

export function runView(desk: Desk, id: string, rater: string): RunView {
  const episode = episodeWithId(desk, id);
  const shown = {
    id,
    version: versionOf(episode),
    messages: countMessages(episode),
    tool: desk.lens.blind ? null : episode.tool,
    entries: entriesOf(episode, desk),
  };
  if (!isRun(episode)) return { ...shown, task: null, own: null, others: [], adjudication: null };

  const view = (rating: Rated): RatingView => ratingView(desk, rating, episode);
  const [own, adjudication] = [carriedOver(desk, ratingBefore(desk, episode, rater)), adjudicationOf(desk, episode)];
  const others: Rated[] = ratingsOf(desk, episode).filter((rating) => !isOwn(rating, rater) && !onlyMeasures(rating));
  const checks = desk.verdictOf(episode)?.checks;
  if (checks)
    others.push({ rater: '', source: 'checks', scores: checks.scores, rubricVersion: desk.study.rubric.version });
  const maySee = maySeeOthers(desk, episode, rater);
  return {
    ...shown,
    task: episode.task,
    own: own ? view(own) : null,
    others: maySee ? others.map(view) : null,
    adjudication: maySee && adjudication ? view(adjudication) : null,
  };
}
