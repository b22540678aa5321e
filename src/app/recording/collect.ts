import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { writeFileAtomically } from '../../io/write-files.js';
import { type Diagnostic, InputError, warning } from '../../model/diagnostic.js';
import type { Event } from '../../model/event.js';
import type { Span } from '../../model/forget-rule.js';
import { groupBy } from '../../model/group.js';
import { DAY, dayInZone, machineZone } from '../../model/zone.js';
import { countTurns, Others } from '../../privacy/others.js';
import { findAgentHomes, logPathsOf } from '../../recording/homes.js';
import { type RecordingPeriod, recordedParticipant, recordingPeriod } from '../../recording/period.js';
import { toHookLine } from '../../sources/hook-log/write.js';
import { statedPeriod } from '../../study/calendar.js';
import { everyone, findParticipant, participantOf, signedBy, studyOf } from '../../study/participants.js';
import type { Study } from '../../study/study.js';
import { Intake, type ReadOptions, withCauses } from '../logs/intake.js';
import { unmetWordWarnings } from '../logs/mask-words.js';
import { whoIsShe } from '../logs/only-hers.js';
import { readLogs } from '../logs/read-logs.js';
import { chooseStudy } from '../study/load-study.js';
import { type PeriodOptions, parsePeriod } from '../study/period.js';
import { type CollectedChat, sortIntoChats } from './collected-chats.js';

export interface CollectOptions extends PeriodOptions, ReadOptions {
  out?: string;
  study?: string;
  /** Words to hide, beside those of the study file. */
  mask?: string[];
}

export interface Collected {
  file: string;
  /** The first and the last day of the period; the last is null where it is open. */
  from: string;
  to: string | null;
  tools: { tool: string; events: number; days: string[] }[];
  chats: CollectedChat[];
  /** Chats that nothing shows to be hers. */
  leftOut: CollectedChat[];
  /** The turns of other senders, which were left out with the replies to them. */
  othersTurns: number;
  diagnostics: Diagnostic[];
}

/** Each end is the one given, else the study's, else that of the recording. */
function periodOf(options: PeriodOptions, study: Study, zone: string, recordings: readonly RecordingPeriod[]): Span {
  const [givenFrom, givenTo] = parsePeriod(options, zone);
  const stated = statedPeriod(study, zone);
  const [installed] = recordings.flatMap(({ since }) => since ?? []).sort((a, b) => a - b);
  const from = options.from === undefined ? (stated.from ?? installed) : givenFrom;
  if (from === undefined) {
    throw new InputError(
      'Say from when to collect, so that older chats stay on this machine: --from DAY, or --study with a file that has "start".',
    );
  }
  const end =
    stated.until ?? (recordings.length > 0 ? Math.max(...recordings.map(({ until }) => until ?? Infinity)) : Infinity);
  return [from, options.to === undefined && end > from ? Math.min(givenTo, end - 1) : givenTo];
}

function freeName(today: string): string {
  for (let copy = 1; ; copy++) {
    const name = `passcube-${today}${copy === 1 ? '' : `-${copy}`}.zip`;
    if (!existsSync(name)) return name;
  }
}

/** One hook log for each tool. */
const zipOf = (events: readonly Event[]): Uint8Array =>
  zipSync(
    Object.fromEntries(
      [...groupBy(events, ({ tool }) => tool)].map(([tool, own]) => [
        `${encodeURIComponent(tool)}.jsonl`,
        Buffer.concat(own.map((event) => Buffer.from(`${toHookLine(event)}\n`))),
      ]),
    ),
  );

/** Writes one zip of her masked events. The agents' own files never go in: they hold credentials. */
export async function collect(named: readonly string[], options: CollectOptions): Promise<Collected> {
  const chosen = chooseStudy(options.study, named);
  // This runs on the participant's machine, whose clock is the one that she means.
  const zone = chosen.timezone ?? machineZone();
  const study = { ...chosen, timezone: zone, mask: [...chosen.mask, ...(options.mask ?? [])] };
  const file = options.out ?? freeName(dayInZone(Date.now(), zone));
  if (existsSync(file)) throw new InputError('This file is there already. Choose another name with --out.', file);
  const unreached: Diagnostic[] = [];
  const homes = named.length > 0 ? [] : findAgentHomes({}, (each) => unreached.push(each));
  const paths = [...named, ...homes.flatMap(logPathsOf)];
  if (paths.length === 0) {
    const problem = 'Found no history of Hermes or OpenClaw on this machine.';
    throw withCauses(new InputError(`${problem} Name their folders: passcube collect PATH...`), unreached);
  }
  const folders = paths.flatMap((path) => [path, join(path, 'passcube')]);
  const recordings = folders.map(recordingPeriod).filter(({ since }) => since !== undefined);
  // The agents' own stores name nobody, and are hers if the plugins beside them record for her.
  const recorded = [...new Set(folders.flatMap((folder) => recordedParticipant(folder) ?? []))];
  const { participant = recorded.length === 1 ? recorded[0] : undefined } = options;
  const ids =
    participant === undefined || study.participants.length === 0
      ? everyone(study)
      : [findParticipant(study, participant)];
  const periods = new Map(
    ids.map((id) => [id, periodOf(options, studyOf(study, id), studyOf(study, id).timezone ?? zone, recordings)]),
  );
  const spans = [...periods.values()];
  const [from, to] = [Math.min(...spans.map(([first]) => first)), Math.max(...spans.map(([, last]) => last))];

  // The day before tells whom the first replies of the period answer.
  const intake = new Intake(study, { ...options, participant }, [from, to]);
  const { events: read, diagnostics } = await readLogs(paths, intake, ({ time }) => time >= from - DAY && time <= to);
  diagnostics.unshift(...unreached);
  const people = [...periods].map(([id, [first, last]]) => {
    const logged = read.filter((event) => participantOf(study, event) === id && event.time <= last);
    const others = new Others(whoIsShe(intake.writersOf(id))).add(logged);
    const isOthers = others.test();
    const hers = sortIntoChats(
      logged.filter((event) => event.time >= first && !isOthers(event)),
      named,
      zone,
    );
    const othersTurns = countTurns(others.marks().filter(({ time }) => time >= first));
    return { ...hers, events: signedBy(id ?? intake.whose.name, hers.events), othersTurns };
  });
  const [events, chats, leftOut] = [
    people.flatMap((her) => her.events),
    people.flatMap((her) => her.chats),
    people.flatMap((her) => her.leftOut),
  ];
  const [firstDay, lastDay] = [dayInZone(from, zone), to < Number.MAX_SAFE_INTEGER ? dayInZone(to, zone) : null];
  if (events.length === 0) {
    const problem = `The logs hold no event of hers in this period (${firstDay} to ${lastDay ?? 'now'}), so no zip was written.`;
    throw withCauses(new InputError(`${problem} Check --from, --to and --sender.`), diagnostics);
  }
  const tools = [...groupBy(events, ({ tool }) => tool)].map(([tool, own]) => ({
    tool,
    events: own.length,
    days: [...new Set(chats.flatMap((chat) => (chat.tool === tool ? chat.days : [])))].sort(),
  }));
  for (const tool of new Set([...(study.tools ?? []), ...homes.map((home) => home.tool)])) {
    if (!tools.some((each) => each.tool === tool)) diagnostics.push(warning(['nothing_in_period', tool]));
  }
  diagnostics.push(...unmetWordWarnings(intake.study, intake.unmet, { spelt: true }));

  writeFileAtomically(file, zipOf(events));
  const othersTurns = people.reduce((sum, her) => sum + her.othersTurns, 0);
  return { file, from: firstDay, to: lastDay, tools, chats, leftOut, othersTurns, diagnostics };
}
