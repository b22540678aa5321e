import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ReadOptions } from '../app/logs/intake.js';
import { LANGUAGES } from '../model/language.js';
import { DEFAULT_PERSON } from '../model/rating.js';
import { readingProgress } from './output.js';

export const wholeNumber =
  (least: number, most = Number.MAX_SAFE_INTEGER) =>
  (value: string): number => {
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    const range = most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number, ${range}.`);
  };

/** Typed as 0.05, 0,05 or 5%. NaN for anything else. */
export function shareIn(typed: string): number {
  const [, digits, percent] = /^(\d*\.?\d+) *(%?)$/.exec(typed.normalize('NFKC').trim().replace(',', '.')) ?? [];
  // Dividing by 100 would put 0.7% a hair below 7 in 1,000.
  return Number(percent ? `${digits}e-2` : digits);
}

export function share(typed: string): number {
  const value = shareIn(typed);
  if (value <= 1) return value;
  throw new InvalidArgumentError('Give a share from 0 to 1, or a percentage: 0.05 or 5%.');
}

/** For an option that may be given several times. */
export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** For `addHelpText('after', …)`: every command's help shows how it is used. */
export const examples = (...commands: string[]): string =>
  `\n${commands.length > 1 ? 'Examples' : 'Example'}:\n${commands.map((command) => `  passcube ${command}`).join('\n')}`;

export const jsonOption = (what: string): Option => new Option('--json', `print ${what} as JSON`);

export const participantOption = (meaning = 'whose the logs are, where they do not say'): Option =>
  new Option('--participant <id>', meaning);

export const studyOption = (): Option =>
  new Option(
    '--study <file>',
    'the study file (default: study.yaml in this folder or among the logs, else the bundled tasks)',
  );

export interface Signed {
  by: string;
}

export const byOption = (): Option =>
  new Option('--by <name>', 'who is doing this, for the record').env('PASSCUBE_BY').default(DEFAULT_PERSON);

export const languageOption = (): Option =>
  new Option('--lang <language>', "the language to write in (default: the study's)").choices(LANGUAGES);

/** The study of every stored-study command. */
export const HERE = '.';

/** For a command that works on the agents' homes. Its options are then `NamedHomes`. */
export const withHomeOptions = (command: Command): Command =>
  command
    .option('--hermes <folder>', 'a Hermes home; naming any home turns the search off (repeatable)', repeatable)
    .option('--openclaw <folder>', 'an OpenClaw home, likewise', repeatable);

export type LogFlags = Omit<ReadOptions, 'senders' | 'onProgress'> & { sender?: string[] };

/** The flags as the library names them, with progress shown during a long read. */
export const readOptions = <Flags extends LogFlags>({
  sender,
  ...flags
}: Flags): Omit<Flags, 'sender'> & ReadOptions => ({ ...flags, senders: sender, onProgress: readingProgress() });

/** For a command that reads logs: what a log may not say of itself. Its options are then `LogFlags`. */
export const withLogOptions = (command: Command): Command =>
  command
    .option('--tool <name>', "the tool's name, for logs that do not give one")
    .option('--bot <name>', "that tool's name or id in a chat export, beside the study's bots")
    .option('--sender <id>', "the participant's id or name in a chat app; may be repeated", repeatable)
    .addOption(participantOption());
