import type { Command } from 'commander';
import type { CutStudy } from '../app/pipeline.js';
import type { Edit } from '../model/decision.js';
import { byOption, examples, HERE, type Signed } from './options.js';
import { inert, print } from './output.js';

type Edits = typeof import('../app/decisions/index.js');

/** A subcommand that records a decision. */
export const decisionCommand = (parent: Command, usage: string, description: string, example: string): Command =>
  parent
    .command(usage)
    .description(description)
    .addOption(byOption())
    .addHelpText('after', examples(`${parent.name()} ${example}`));

/** Records a decision in the study of the current folder, and says how to take it back. */
export async function decideHere({ by }: Signed, choose: (cut: CutStudy, edits: Edits) => Edit[]): Promise<void> {
  const { decide } = await import('../app/decisions/history.js');
  const edits = await import('../app/decisions/index.js');
  const { number, summary } = await decide(HERE, by, (cut) => choose(cut, edits));
  await print(inert(`${by} ${summary}. To take it back: passcube undo ${number}`));
}
