import { calendarOf } from '../../analysis/assessment.js';
import { elapsedSeconds } from '../../analysis/durations.js';
import type { ReportRun } from '../../analysis/types.js';
import type { Event } from '../../model/event.js';
import { findingsIn, stands } from '../../model/finding.js';
import { isUnconfirmed, type Leftover, type Run } from '../../model/run.js';
import { isoInZone } from '../../model/zone.js';
import { findParticipant, participantOf } from '../../study/participants.js';
import type { ScoredStudy } from '../pipeline.js';
import { StoredStudy } from '../study/stored-study.js';
import { type StudyFolder, withStudyFolder } from '../study/study-folder.js';
import { findEpisode, findTask, isRun, numberedMessages } from './episodes.js';

export interface RunFilter {
  participant?: string;
  tool?: string;
  task?: string;
  week?: number;
  /** Only the conversation that belongs to no task. */
  leftovers?: boolean;
  /** Runs and leftovers together. */
  all?: boolean;
  /** Only what waits for a look, least confident first: inferred runs, and leftovers that may be owed runs. */
  unconfirmed?: boolean;
}

type Placed = Pick<ReportRun, 'id' | 'participant' | 'tool' | 'week' | 'startedAt' | 'turns' | 'elapsedSeconds'>;
type Judged = Pick<ReportRun, 'confidence' | 'reason' | 'confirmed' | 'scoredBy' | 'composite' | 'success'>;

export interface RunListing extends Placed, Judged {
  /** Null for a leftover, as is `repeat`. */
  task: string | null;
  repeat: number | null;
  possibleRun: Leftover['possibleRun'];
  cutBy: Run['cutBy'] | null;
  status: 'scored' | 'unscored' | 'excluded' | 'leftover';
  excludedBecause: string | null;
  grewSinceRated: boolean;
  firstMessage: string;
}

export interface ShownEvent {
  /** What `runs split` and `findings` take. Null for a tool call or an error. */
  message: number | null;
  from: 'person' | 'schedule' | 'agent' | 'notice' | 'tool' | 'error';
  at: string | null;
  text: string;
  /** The rules that it breaks. */
  rules: string[];
}

const OPENING_CHARACTERS = 200;

function listingOf(assessed: ScoredStudy, episode: Run | Leftover): RunListing {
  const run = isRun(episode) ? episode : null;
  const verdict = run && assessed.verdicts[run.id];
  const [first] = numberedMessages(episode);
  const scored = typeof verdict?.success === 'boolean' ? 'scored' : 'unscored';
  return {
    id: episode.id,
    participant: participantOf(assessed.study, episode.anchor),
    tool: episode.tool,
    task: run?.task ?? null,
    week: episode.week,
    repeat: run?.repeat ?? null,
    startedAt:
      episode.startedAt === null ? null : isoInZone(episode.startedAt, calendarOf(assessed, episode.anchor).timezone),
    turns: episode.turns,
    elapsedSeconds: elapsedSeconds(episode),
    possibleRun: isRun(episode) ? null : episode.possibleRun,
    cutBy: run?.cutBy ?? null,
    confidence: episode.confidence,
    reason: episode.reason?.[assessed.study.language] ?? null,
    confirmed: episode.confirmed,
    status: !run ? 'leftover' : run.exclusion ? 'excluded' : scored,
    excludedBecause: run?.exclusion?.reason ?? null,
    scoredBy: verdict?.scoredBy ?? null,
    composite: verdict?.composite ?? null,
    success: verdict?.success ?? null,
    grewSinceRated: verdict?.grewSinceRated ?? false,
    firstMessage: first && 'text' in first ? first.text.slice(0, OPENING_CHARACTERS).toWellFormed() : '',
  };
}

interface Listed {
  listing: RunListing;
  time: number;
  waits: boolean;
}

/** Every run, and every leftover with a message. */
const listedIn = (assessed: ScoredStudy): Listed[] =>
  [...assessed.runs, ...assessed.leftovers.filter((leftover) => numberedMessages(leftover).length > 0)].map(
    (episode) => ({
      listing: listingOf(assessed, episode),
      time: episode.startedAt ?? 0,
      waits: isRun(episode) ? isUnconfirmed(episode) : !!episode.possibleRun,
    }),
  );

const isLeftover = ({ status }: RunListing): boolean => status === 'leftover';

const sureness = ({ possibleRun, confidence }: RunListing): number => possibleRun?.probability ?? confidence ?? 1;

async function listIn(folder: StudyFolder, filter: RunFilter): Promise<RunListing[]> {
  const stored = await StoredStudy.open(folder);
  const { study } = stored;
  const whose = filter.participant === undefined ? null : findParticipant(study, filter.participant);
  const all = stored
    .people(folder.store.history.current())
    .flatMap((her) => her.kept('list', her.keys.scores, () => listedIn(stored.assess([her]))));
  const typed = filter.task;
  const task =
    typed === undefined || all.some(({ listing }) => listing.task === typed) ? typed : findTask(study, typed);
  const isWanted = (each: RunListing): boolean =>
    !!(isLeftover(each) ? filter.leftovers || filter.all || filter.unconfirmed : !filter.leftovers) &&
    (whose === null || each.participant === whose) &&
    (filter.tool?.toLowerCase() ?? each.tool) === each.tool &&
    (filter.week ?? each.week) === each.week &&
    (task === undefined || (each.task ?? each.possibleRun?.task) === task);
  const rank = ({ listing, time }: Listed): number => (filter.unconfirmed ? sureness(listing) : time);
  const kind = ({ listing }: Listed): number => Number(isLeftover(listing));
  return all
    .filter(({ listing, waits }) => isWanted(listing) && (waits || !filter.unconfirmed))
    .sort((a, b) => rank(a) - rank(b) || kind(a) - kind(b) || a.time - b.time)
    .map(({ listing }) => listing);
}

export const listRuns = (path: string, filter: RunFilter): Promise<RunListing[]> =>
  withStudyFolder(path, (folder) => listIn(folder, filter));

export function wordsOf(event: Event, isNumbered: boolean): Pick<ShownEvent, 'from' | 'text'> | null {
  if (event.type === 'tool_call')
    return { from: 'tool', text: `${event.name}${event.ok === false ? ' (failed)' : ''}` };
  if (event.type === 'error') return { from: 'error', text: event.text };
  if (!isNumbered || !('text' in event)) return null;
  if (event.type === 'user_message')
    return { from: event.origin === 'schedule' ? 'schedule' : 'person', text: event.text };
  return { from: event.type === 'notice' ? 'notice' : 'agent', text: event.text };
}

export function showRun(assessed: ScoredStudy, id: string): RunListing & { events: ShownEvent[] } {
  const episode = findEpisode(assessed, id);
  const numbers = new Map(numberedMessages(episode).map((message, index) => [message, index + 1]));
  const events = episode.events.flatMap((event): ShownEvent[] => {
    const words = wordsOf(event, numbers.has(event));
    if (!words) return [];
    const rules = new Set(
      findingsIn(assessed.findings, event)
        .filter(stands)
        .map(({ rule }) => rule),
    );
    const at = event.untimed ? null : isoInZone(event.time, calendarOf(assessed, episode.anchor).timezone);
    return [{ message: numbers.get(event) ?? null, at, ...words, rules: [...rules] }];
  });
  return { ...listingOf(assessed, episode), events };
}
