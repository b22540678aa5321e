import type { Diagnostic } from '../../model/diagnostic.js';
import type { Event } from '../../model/event.js';
import type { InputFile } from '../../model/input.js';
import type { Observations } from '../pipeline.js';
import { bestCopies, type Copy, firstEventOf } from './best-copies.js';
import { type Intake, requireSomethingRead } from './intake.js';

/** Holds in memory the events that are `wanted`: masked, and not yet merged. */
export async function readLogs(
  paths: readonly string[],
  intake: Intake,
  wanted: (event: Event) => boolean,
): Promise<Omit<Observations, 'gaps'> & { events: Event[] }> {
  const events: Event[] = [];
  const inputs = new Map<string, InputFile>();
  const diagnostics: Diagnostic[] = [];
  const copies: Copy[] = [];
  let [read, lost] = [0, 0];
  for await (const log of intake.open(paths, (diagnostic) => diagnostics.push(diagnostic))) {
    const key = `${log.input.sha256} ${log.label}`;
    if (inputs.has(key)) continue;
    inputs.set(key, log.input);
    let firstEvent: string | null = null;
    for await (const batch of log.events()) {
      firstEvent ??= firstEventOf(batch);
      read += batch.length;
      for (const event of batch) if (wanted(event)) events.push(event);
    }
    lost += log.unreadable();
    copies.push({ ...log.input, reading: { firstEvent, unreadable: log.unreadable() } });
  }
  requireSomethingRead(read, lost, diagnostics);
  const mended = new Set<string | null>(copies.map(({ file }) => file));
  for (const { file } of bestCopies(copies)) mended.delete(file);
  const standing = diagnostics.map((each) => (mended.has(each.file) ? { ...each, lostOf: undefined } : each));
  return { events: intake.maskedInFull(events), inputs: [...inputs.values()], diagnostics: standing };
}
