import { existsSync } from 'node:fs';
import { stringify } from 'yaml';
import { calendarOf } from '../../analysis/assessment.js';
import { jobKey } from '../../analysis/jobs.js';
import { startOfText } from '../../analysis/messages.js';
import { writeFileAtomically } from '../../io/write-files.js';
import { type Diagnostic, InputError, inLanguage } from '../../model/diagnostic.js';
import { compareEvents, compareText, hasDate, type UserMessage } from '../../model/event.js';
import { groupBy } from '../../model/group.js';
import { dayInZone } from '../../model/zone.js';
import { isTurn } from '../../runs/exchanges.js';
import { markerReader } from '../../runs/markers.js';
import { groupAlike } from '../../runs/recurring.js';
import { fold } from '../../text/normalise.js';
import type { ScoredStudy } from '../pipeline.js';
import { assessLogs, type RepliesOptions } from '../reports/analyze.js';
import { refuseLogOptions } from '../reports/audit.js';
import { assessStored } from './stored-study.js';
import { withStudyFolder } from './study-folder.js';

export interface RequestGroup {
  /** Conversations that open with such a request, or firings of a scheduled job. */
  count: number;
  /** On how many days. */
  days: number;
  origin: 'chat' | 'schedule';
  tools: string[];
  /** Masked, the most typical first. */
  examples: string[];
}

export interface Discovery {
  /** Whether the study has tasks of its own, whose runs were left out. */
  leftoversOnly: boolean;
  requests: number;
  /** Largest first. */
  groups: RequestGroup[];
  diagnostics: Diagnostic[];
}

const FEWEST = { chat: 3, schedule: 2 };
const MOST_EXAMPLES = 3;
const MOST_TASKS = 20;
const TITLE_LENGTH = 40;

/** Of her turns only the one that opens a conversation: the rest follow from it. */
function requestsOf({ runs, leftovers, study }: ScoredStudy): UserMessage[] {
  const reader = markerReader(study.tasks.map(({ id }) => id));
  // A likeness to the bundled tasks says nothing of hers.
  const guessed = study.usesBundledTasks
    ? runs.filter(({ cutBy, confirmed }) => cutBy === 'inferred' && !confirmed)
    : [];
  return [...leftovers, ...guessed]
    .flatMap(({ events }) =>
      events
        .filter((event): event is UserMessage => event.type === 'user_message')
        .filter((event) => event.origin === 'schedule' || isTurn(event, reader))
        .filter(({ origin, text }, place) => (origin === 'schedule' || place === 0) && /\S/.test(text)),
    )
    .sort(compareEvents);
}

function groupsOf(
  scored: ScoredStudy,
  requests: readonly UserMessage[],
  origin: RequestGroup['origin'],
): RequestGroup[] {
  // Copies count as one wording, or a thousand of them would make their words seem common.
  const wordings = [...groupBy(requests, origin === 'chat' ? ({ text }) => fold(text) : jobKey).values()];
  const textOf = (copies: readonly UserMessage[]): string => copies.at(-1)?.text ?? '';
  return groupAlike(wordings.map(textOf)).flatMap((places) => {
    const own = places.map((place) => wordings[place] ?? []).sort((a, b) => b.length - a.length);
    const all = own.flat();
    if (all.length < FEWEST[origin]) return [];
    const days = new Set(all.filter(hasDate).map((each) => dayInZone(each.time, calendarOf(scored, each).timezone)));
    const examples = new Set(own.map((copies) => startOfText(textOf(copies).trim(), 300)));
    const tools = [...new Set(all.map(({ tool }) => tool))].sort(compareText);
    return { count: all.length, days: days.size, origin, tools, examples: [...examples].slice(0, MOST_EXAMPLES) };
  });
}

/** A block for study.yaml, with ids that the study does not use yet. */
function tasksBlock({ study }: ScoredStudy, groups: readonly RequestGroup[]): string {
  const taken = study.usesBundledTasks ? [] : study.tasks.map(({ id }) => Number(/^t(\d+)$/i.exec(id)?.[1] ?? 0));
  const tasks = groups.slice(0, MOST_TASKS).map(({ count, days, origin, examples }, place) => {
    const lines = examples.map((example) => example.replace(/[\s\p{Cc}]+/gu, ' '));
    const task = {
      id: `T${Math.max(0, ...taken) + place + 1}`,
      title: startOfText(lines[0] ?? '', TITLE_LENGTH),
      examples: lines,
    };
    const about = `# ${count} times, on ${days} ${days === 1 ? 'day' : 'days'}${origin === 'schedule' ? ', scheduled' : ''}`;
    return `${about}\n${stringify([task], { lineWidth: 0 })}`.replace(/^(?=.)/gm, '  ');
  });
  const advice = '# Keep the real tasks, give each a title and its planned "repeats", and add them to study.yaml.';
  return `${advice}\n# The examples are her own words.\ntasks:\n${tasks.join('')}`;
}

/** The requests that recur in these logs or, with no path, in the stored study. `out` is written if there is a group. */
export async function discover(
  folder: string,
  paths: readonly string[],
  { out, ...options }: RepliesOptions & { out?: string },
): Promise<Discovery> {
  if (out !== undefined && existsSync(out)) {
    throw new InputError('This file is there already. Choose another name, and copy the tasks that you keep.', out);
  }
  if (paths.length === 0) refuseLogOptions('discover', options);
  const scored = await (paths.length === 0 ? withStudyFolder(folder, assessStored) : assessLogs(paths, options));
  const requests = groupBy(requestsOf(scored), ({ origin }) => (origin === 'schedule' ? 'schedule' : 'chat'));
  const groups = [...requests]
    .flatMap(([origin, own]) => groupsOf(scored, own, origin))
    .sort((a, b) => b.count - a.count || b.days - a.days);
  if (out !== undefined && groups.length > 0) writeFileAtomically(out, tasksBlock(scored, groups));
  return {
    leftoversOnly: !scored.study.usesBundledTasks,
    requests: [...requests.values()].flat().length,
    groups,
    // That no run was found is why one is here.
    diagnostics: scored.diagnostics
      .filter(({ code }) => !code?.startsWith('no_run'))
      .map((each) => inLanguage(each, 'en')),
  };
}
