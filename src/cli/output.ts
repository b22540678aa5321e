import { once } from 'node:events';
import { type Diagnostic, withPosition } from '../model/diagnostic.js';
import { groupBy } from '../model/group.js';
import { jsonParts } from '../model/json-parts.js';

export const EXIT = { done: 0, gateFailed: 1, badInput: 2, tooLittleData: 3 } as const;

const MOST_DIAGNOSTICS_SHOWN = 20;
const MOST_ALIKE_SHOWN = 3;

/** Text from a log must not be able to move the cursor or recolour the terminal. */
export const inert = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '');

export const useColour = (): boolean =>
  process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb';

/** Waits while the reader is behind, so that a long export does not pile up in memory. */
async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

export const print = (text: string): Promise<void> => write(`${text}\n`);

/** PowerShell decodes what it pipes or redirects in the console's code page, which destroys Korean. Escapes survive that. */
export const pipeSafe = (json: string): string =>
  process.platform === 'win32' && !process.stdout.isTTY
    ? json.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    : json;

export async function printJson(value: unknown): Promise<void> {
  for (const part of jsonParts(value)) await write(pipeSafe(part));
}

/** Progress and warnings, which stay out of a pipe. */
export function tell(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${inert(text)}\n`);
}

/** What is left of a message without its figures, ids and quotations. */
const shapeOf = ({ level, message }: Diagnostic): string =>
  `${level} ${message.replace(/"[^"\n]*"|[^\s"]+/g, (word) => (/[\d"]/.test(word) ? '' : word))}`;

export function tellDiagnostics(diagnostics: readonly Diagnostic[]): void {
  const kinds = [...groupBy(diagnostics, shapeOf).values()].flatMap((alike) =>
    alike.length > MOST_ALIKE_SHOWN ? [alike] : alike.map((each) => [each]),
  );
  for (const alike of kinds.slice(0, MOST_DIAGNOSTICS_SHOWN)) {
    const { level, message, file, line } = alike[0] as Diagnostic;
    const files = new Set(alike.map((each) => each.file)).size;
    const count = ` (${alike.length} like this${files > 1 ? `, in ${files} files` : ''}; the JSON output lists them all)`;
    tell(`${level}: ${withPosition(message, file, line)}${alike.length > 1 ? count : ''}`);
  }
  const hidden = kinds.slice(MOST_DIAGNOSTICS_SHOWN).flat().length;
  if (hidden > 0) tell(`warning: and ${hidden} more; the JSON output lists them all.`);
}

/** Says nothing during quick work; then rewrites one line on a terminal, or adds one now and then to a log. */
export function progressLine(): (text: string) => void {
  let due = Date.now() + 1500;
  return (text) => {
    if (Date.now() < due) return;
    due = Date.now() + (process.stderr.isTTY ? 200 : 5000);
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${inert(text).slice(0, process.stderr.columns - 1)}\r`);
    else tell(text);
  };
}

export function readingProgress(): (progress: { file: string; events: number }) => void {
  const show = progressLine();
  return ({ file, events }) => show(`${events} events read, now in ${file}`);
}

/** Tells the warnings that `value` holds, and prints it as JSON, or as `view` words it for a person. */
export function printResult<Value extends object>(
  value: Value,
  json: boolean | undefined,
  view: (value: Value) => string,
): Promise<void> {
  tellDiagnostics((value as { diagnostics?: Diagnostic[] }).diagnostics ?? []);
  return json ? printJson(value) : print(inert(view(value)));
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
