import { isSlashCommand } from '../../model/event.js';
import { LETTERS } from '../../text/languages/index.js';
import { joined, pattern } from '../../text/patterns.js';
import { WORDS } from '../../text/vocabulary.js';
import { commandLikeness, hasPrompt } from './commands.js';
import { SETTING } from './files.js';

/** What a block holds. A `session` is commands with what they printed; `words` could be a command or a name. */
export type Content = 'command' | 'session' | 'settings' | 'source' | 'chat' | 'words' | 'prose' | 'other';

const SHELL_TAG = /^(?:bash|sh|shell|zsh|fish|console|terminal|powershell|pwsh|ps1?|cmd|bat|batch|shell-session)$/;
const SETTINGS_TAG = /^(?:ya?ml|json[5c]?|toml|ini|env|dotenv|plist|xml|conf|cfg|properties|cron|crontab|nginx)$/;
/** A number is the line at which a quotation from a file starts. */
const SOURCE_TAG = pattern`
    ^(?:py|python3?|js|javascript|ts|typescript|[jt]sx|java|c|cpp|go|rust|ruby|php|sql|vba?|html|css|swift
    |applescript|gs|\d+)$`;
const SOURCE_LINE = new RegExp(joined`^(?:(?:def|function|class) \w+ ?[(:{]|(?:const|let|var) \w+ ?=|import [\w{*].*\
    |from [\w.]+ import |(?:for|if|while) .*(?:\w[([].*:|\{)$|[\w.]+\(.*\);?$|return\b.*;|[})\]]+;?$\
    |SELECT .* FROM |#include|#!\/|<\/?[a-z]+[ >].*>$|=[A-Z]+\(|Sub \w+\(|Traceback \(|at \S+ \(.*:\d+)`);
// "Subject: Leak" and "Date: Friday" are lines of a letter and "fatal: no such file" is output, where "hour: 7" is a setting.
const LABELLED_PROSE = new RegExp(
  joined`^[A-Z][a-z]+: |^\w+: (?:\S+ ){4}|^(?:fatal|error|warning|remote|hint|zsh|bash): \S+ \S|^\[(?![a-z])[${LETTERS}]`,
);
/** The head of a table, whose first word may be the name of a program. */
const COLUMNS = /^\w+ {2,}\w[\w ]* {2,}\w/;
const MOST_LINES_READ = 40;
const MOST_CHARACTERS_READ = 12_000;

function linesToRead(content: string): string[] {
  return content
    .slice(0, MOST_CHARACTERS_READ)
    .replace(/ \\\n\s*/g, ' ')
    .split('\n', MOST_LINES_READ)
    .map((line) => line.trim().slice(0, 300))
    .filter((line) => line !== '' && !/^(?:#|\/\/)(?: |$)/.test(line));
}

const readsAsProse = (line: string): boolean =>
  WORDS.prose.test(line) ||
  /^[^=|{}<>\\_]*[A-Za-z]{2}[,.!?]?(?: [A-Za-z']+[,.!?]?){2}|^[A-Z][a-z]+(?: \w+)?,?$/.test(line);

const isSetting = (line: string): boolean => SETTING.test(line) && !LABELLED_PROSE.test(line);

export const isCodeLine = (line: string): boolean => isSetting(line) || SOURCE_LINE.test(line);

/** The line after a whole command is data, which that command printed. */
const showsOutput = ([first = '', second = '']: readonly string[]): boolean =>
  !/<<|[\\'"{(|`^]/.test(first.replace(/'[^']*'|"[^"]*"|\| \w/g, '')) && /^[{[*\d✓✔→]|^[A-Z][\w ]+: /.test(second);

export function contentOf(language: string, content: string, isCommand: (line: string) => boolean): Content {
  const lines = linesToRead(content);
  const [first] = lines;
  if (first === undefined) return 'other';
  if (lines.every((line) => isSlashCommand(line))) return 'chat';
  if (SETTINGS_TAG.test(language)) return 'settings';
  if (SOURCE_TAG.test(language) || content.trimStart().startsWith('#!')) return 'source';
  if (hasPrompt(first) && commandLikeness(first) !== 'no') return lines.every(hasPrompt) ? 'command' : 'session';
  if (!SHELL_TAG.test(language) && COLUMNS.test(first) && isCommand(first)) return 'other';
  if (isCommand(first)) return !SHELL_TAG.test(language) && showsOutput(lines) ? 'session' : 'command';
  const settings = lines.filter(isSetting);
  if (settings.length > 0 && (settings[0] === first || settings.length * 2 >= lines.length)) return 'settings';
  if (SHELL_TAG.test(language)) return 'command';
  if (lines.some((line) => SOURCE_LINE.test(line))) return 'source';
  if (lines.length <= 5 && lines.every((line) => commandLikeness(line) !== 'no')) return 'words';
  return lines.filter(readsAsProse).length * 2 >= lines.length ? 'prose' : 'other';
}
