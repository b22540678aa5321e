import { type Command, Option } from 'commander';
import type { ForgetTarget } from '../../app/forgetting/forget.js';
import type { Swept } from '../../app/forgetting/sweep.js';
import type { PeriodOptions } from '../../app/study/period.js';
import { InputError } from '../../model/diagnostic.js';
import { byOption, examples, HERE, participantOption, type Signed } from '../options.js';
import { counted, inert, print } from '../output.js';

interface ForgetFlags extends Signed, PeriodOptions {
  run?: string;
  chat?: string;
  tool?: string;
  participant?: string;
  yes?: boolean;
}

const PERIOD_FLAGS = ['from', 'to', 'tool', 'participant'];

function targetOf({ run, chat, from, to, tool, participant }: ForgetFlags): ForgetTarget {
  if (run !== undefined) return { run };
  if (chat !== undefined) return { chatOf: chat };
  if (from !== undefined && to !== undefined) return { from, to, tool, participant };
  if (participant !== undefined && (from ?? to ?? tool) === undefined) return { withdraw: participant };
  throw new InputError(
    'Say what to forget: --run ID, --chat ID, --participant ID alone, or both --from DAY and --to DAY.',
  );
}

function filesView({ rewritten, removed, logs, unreached }: Swept): string {
  const list = (title: string, paths: string[]): string[] =>
    paths.length > 0 ? [title, ...paths.map((path) => `  ${path}`)] : [];
  return [
    ...list('Written again:', rewritten),
    ...list('Removed:', removed),
    ...list('Out of reach: these logs held them when they were imported.', logs),
    ...list('Out of reach, and not opened: check whether these hold them too.', unreached),
    "Copies made elsewhere, what a judge was sent, and the agents' own files are out of reach too.",
  ].join('\n');
}

export function registerForget(program: Command): void {
  program
    .command('forget')
    .description('remove a run, a chat, a period or a participant from the study for good')
    .addOption(new Option('--run <id>', 'this run or leftover').conflicts(['chat', ...PERIOD_FLAGS]))
    .addOption(
      new Option('--chat <id>', 'the whole chat that holds this run or leftover, now and later').conflicts(
        PERIOD_FLAGS,
      ),
    )
    .option('--from <day>', 'the first day or time of a period')
    .option('--to <day>', 'its last day or time')
    .option('--tool <name>', 'limit the period to one tool')
    .addOption(participantOption('alone: she withdraws, and all of hers goes; with a period: only hers'))
    .option('--yes', 'do it; without this, only say what would go')
    .addOption(byOption())
    .addHelpText(
      'after',
      examples(
        'forget --run r-3fa94c01d2 --yes',
        'forget --from 2026-03-04 --to 2026-03-04',
        'forget --participant P3 --yes',
      ),
    )
    .action(async (flags: ForgetFlags) => {
      const { forget } = await import('../../app/forgetting/forget.js');
      const target = targetOf(flags);
      const { events, runs, files } = await forget(HERE, target, { dryRun: !flags.yes, by: flags.by });
      const what = `${counted(events, 'event')}, from ${counted(runs.length, 'run')}${runs.length > 0 && !('withdraw' in target) ? ` (${runs.join(', ')})` : ''}`;
      const after =
        'withdraw' in target
          ? 'and the methods count one withdrawal. Remove her entry from study.yaml, and her rows from your sheets'
          : 'and a forgotten run stays in its cell as excluded';
      await print(
        files
          ? inert(`Forgot ${what}. Later imports leave them out, ${after}.\n${filesView(files)}`)
          : `This would forget ${what}, with their ratings and decisions. It cannot be undone.\nNothing was removed. Add --yes to do it.`,
      );
    });
}
