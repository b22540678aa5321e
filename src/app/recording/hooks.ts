import { explainFileError } from '../../io/file-errors.js';
import { type Diagnose, InputError, inputFault } from '../../model/diagnostic.js';
import { DAY, dayInZone, machineZone } from '../../model/zone.js';
import { type AgentHome, findAgentHomes, type NamedHomes } from '../../recording/homes.js';
import { deleteHookLogs, setRecordedParticipant, setRecordingPeriod } from '../../recording/log-folder.js';
import { recordedParticipant, recordingPeriod } from '../../recording/period.js';
import {
  installPlugin,
  isPluginPresent,
  pluginState,
  restartAdvice,
  titleOf,
  uninstallPlugin,
} from '../../recording/plugins.js';
import { statedPeriod } from '../../study/calendar.js';
import { everyone, findParticipant, studyOf } from '../../study/participants.js';
import { chooseStudy } from '../study/load-study.js';
import { parsePeriod } from '../study/period.js';

export interface HookOptions extends NamedHomes {
  dryRun?: boolean;
  /** The last day to record. */
  until?: string;
  study?: string;
  /** Whose machine it is. Every event will say so. */
  participant?: string;
  deleteLogs?: boolean;
}

export interface HookOutput {
  result(text: string): Promise<void>;
  progress(text: string): void;
  warn: Diagnose;
}

const WHAT_IS_RECORDED = `The plugin records, in every chat with these agents:
  - all that anyone writes to them and all that they reply, in full, with each sender's id and name
  - tool calls with their arguments and results (these can hold mail and files), and memory and skill writes
  - errors, the agent's notices, resets, token usage, the model and the agent's version
The log is not masked. It stays on this computer, readable by this user alone; nothing is sent anywhere.
Make sure that the person has agreed. It ends by itself on the day below, or with \`passcube hooks uninstall\`.
`;

/** The homes in which an agent may run. Finding none is an error. */
export function activeHomes(named: NamedHomes, diagnose: Diagnose): AgentHome[] {
  const homes = findAgentHomes(named, diagnose).filter(({ retired }) => !retired);
  if (homes.length > 0) return homes;
  throw new InputError(
    'Neither Hermes nor OpenClaw has a home for this user. Set the agent up first, ' +
      'or name its folder with --hermes or --openclaw.',
  );
}

/** One agent's failure does not keep the other from its turn. */
async function inEachHome(
  homes: AgentHome[],
  output: HookOutput,
  act: (home: AgentHome) => Promise<string>,
): Promise<void> {
  const failures: string[] = [];
  for (const home of homes) {
    try {
      await output.result(`${titleOf(home)}: ${await act(home)}`);
    } catch (error) {
      failures.push(`${titleOf(home)}: ${inputFault(explainFileError(error)).message}`);
    }
  }
  if (failures.length > 0) throw new InputError(failures.join('\n'));
}

const DEFAULT_DAYS = 90;
/** A run that begins in the last hour, or is made up for late, must not be cut off. */
const DAYS_AFTER_THE_STUDY = 7;

/** `--until`, else shortly after the study. Undefined where neither is known. */
function wantedEnd({ until, study: named }: HookOptions, participant: string | undefined): number | undefined {
  if (until !== undefined) {
    const [, last] = parsePeriod({ to: until }, machineZone(), 'until');
    if (last < Date.now()) throw new InputError('--until is in the past. Give the last day to record.');
    return last + 1;
  }
  const study = chooseStudy(named);
  const people = (participant === undefined ? everyone(study) : [participant]).map((id) => studyOf(study, id));
  const ends = people.map((hers) => statedPeriod(hers, hers.timezone ?? machineZone()).until ?? 0);
  const end = Math.max(...ends) + DAYS_AFTER_THE_STUDY * DAY;
  return end > Date.now() ? end : undefined;
}

function participantMeant({ participant, study: named }: HookOptions): string | undefined {
  if (participant === undefined) return undefined;
  const study = chooseStudy(named);
  return study.participants.length > 0 ? findParticipant(study, participant) : participant.trim();
}

export async function installHooks(options: HookOptions, output: HookOutput): Promise<void> {
  const homes = activeHomes(options, output.warn);
  const named = participantMeant(options);
  const wanted = wantedEnd(options, named);
  await output.result(WHAT_IS_RECORDED);
  await inEachHome(homes, output, async (home) => {
    const earlier = recordingPeriod(home.hookLogs);
    const standing = (earlier.until ?? 0) > Date.now() ? earlier.until : undefined;
    const until = wanted ?? standing ?? Date.now() + DEFAULT_DAYS * DAY;
    // An ended recording may have been another person's.
    const participant = named ?? (standing === undefined ? undefined : recordedParticipant(home.hookLogs));
    const where = `${participant === undefined ? '' : `${participant} `}in ${home.hookLogs} until ${dayInZone(until - 1, machineZone())}`;
    if (options.dryRun) return `would record ${where}`;
    output.progress(`Setting up ${titleOf(home)}…`);
    const { is } = await pluginState(home);
    if (is !== 'on') await installPlugin(home);
    setRecordingPeriod(home, { since: (is !== 'absent' && earlier.since) || Date.now(), until });
    setRecordedParticipant(home, participant);
    if (is === 'on') return `already on, recording ${where}`;
    return `${is === 'outdated' ? 'updated' : 'on'}, recording ${where}\n  ${restartAdvice(home)}`;
  });
  if (!options.dryRun) await output.result('\nNext, send each agent a message and run `passcube doctor`.');
}

export function uninstallHooks(options: HookOptions, output: HookOutput): Promise<void> {
  return inEachHome(activeHomes(options, output.warn), output, async (home) => {
    const isPresent = isPluginPresent(home);
    if (options.dryRun) return isPresent ? 'would remove the plugin' : 'not installed';
    if (isPresent) {
      output.progress(`Removing the plugin from ${titleOf(home)}…`);
      await uninstallPlugin(home);
      // The agent holds the plugin in memory until it restarts.
      setRecordingPeriod(home, { until: Date.now() });
    }
    const state = isPresent ? 'removed' : 'not installed';
    if (options.deleteLogs) return `${state}. Deleted ${deleteHookLogs(home)} log files in ${home.hookLogs}`;
    if (!isPresent) return state;
    return `${state}. The logs so far stay in ${home.hookLogs}\n  After the last collect, delete them: passcube hooks uninstall --delete-logs`;
  });
}
