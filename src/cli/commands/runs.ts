import { type Command, Option } from 'commander';
import type { RunFilter } from '../../app/decisions/list-runs.js';
import type { OwedRun } from '../../app/decisions/plan-edits.js';
import { InputError } from '../../model/diagnostic.js';
import { decideHere, decisionCommand } from '../decide.js';
import { examples, HERE, jsonOption, participantOption, type Signed, share, wholeNumber } from '../options.js';
import { printResult } from '../output.js';

export function registerRuns(program: Command): void {
  const runs = program
    .command('runs')
    .description('list, show and correct the runs of the stored study')
    .addHelpText('after', examples('runs --unconfirmed', 'runs --leftovers --json', 'runs relabel r-3fa94c01d2 T2'));

  runs
    .command('list', { isDefault: true })
    .description('list the runs (the default)')
    .addOption(participantOption('only this participant'))
    .option('--tool <name>', 'only this tool')
    .option('--task <id>', 'only this task')
    .option('--week <number>', 'only this week', wholeNumber(1))
    .option('--leftovers', 'only the conversation that belongs to no task')
    .addOption(new Option('--all', 'runs and leftovers together').conflicts('leftovers'))
    .option(
      '--unconfirmed',
      'only inferred runs to confirm, and leftovers that may be owed runs; least confident first',
    )
    .addOption(jsonOption('the list'))
    .addHelpText('after', examples('runs --week 1 --leftovers'))
    .action(async (options: RunFilter & { json?: boolean }) => {
      const { listRuns } = await import('../../app/decisions/list-runs.js');
      const { runsView } = await import('../views/runs.js');
      await printResult(await listRuns(HERE, options), options.json, runsView);
    });

  runs
    .command('show <id>')
    .description('show the conversation of a run or leftover, with its messages numbered')
    .addOption(jsonOption('it'))
    .addHelpText('after', examples('runs show r-3fa94c01d2'))
    .action(async (id: string, options: { json?: boolean }) => {
      const { showRun } = await import('../../app/decisions/list-runs.js');
      const { runView } = await import('../views/runs.js');
      const { assessFolder } = await import('../../app/study/stored-study.js');
      await printResult(showRun(await assessFolder(HERE), id), options.json, runView);
    });

  const command = decisionCommand.bind(null, runs);

  command('confirm [ids...]', 'agree with the cut and the task', 'confirm r-3fa94c01d2')
    .option('--above <confidence>', 'every unconfirmed run of this confidence or more, such as 0.9', share)
    .action(async (ids: string[], options: Signed & { above?: number }) => {
      const { above } = options;
      if (ids.length > 0 === (above !== undefined))
        throw new InputError('Give either the ids of runs, or --above 0.9.');
      await decideHere(options, (cut, { confirmRun, confirmRunsAbove }) =>
        above === undefined ? ids.map((id) => confirmRun(cut, id)) : confirmRunsAbove(cut, above),
      );
    });

  command('relabel <id> <task>', 'give a run another task, or make a leftover a run', 'relabel r-3fa94c01d2 T2')
    .option('--week <number>', 'it is a make-up run, and counts in this week', wholeNumber(1))
    .option('--reason <text>', 'why it counts in that week; the report prints it')
    .action(async (id: string, task: string, options: Signed & { week?: number; reason?: string }) => {
      const { week, reason } = options;
      if (week === undefined && reason !== undefined) throw new InputError('--reason goes with --week.');
      await decideHere(options, (cut, { relabelRun, makeUpRun }) => [
        week === undefined ? relabelRun(cut, id, task) : makeUpRun(cut, id, task, week, reason),
      ]);
    });

  command(
    'missed',
    'close one owed run that will not be made up',
    'missed --tool hermes --task T1 --week 1 --reason ill',
  )
    .requiredOption('--tool <name>', 'its tool')
    .requiredOption('--task <id>', 'its task')
    .requiredOption('--week <number>', 'its week', wholeNumber(1))
    .addOption(participantOption('whose run it is'))
    .requiredOption('--reason <text>', 'why; the report prints it')
    .action((options: Signed & OwedRun) => decideHere(options, (cut, { missRun }) => [missRun(cut, options)]));

  command('split <id>', 'start a new run at a later message of the person', 'split r-3fa94c01d2 3 --task T8')
    .argument('<message>', 'its number in "runs show"', wholeNumber(1))
    .option('--task <id>', 'the task of the second part (default: the same)')
    .addOption(new Option('--leftover', 'the second part is no task').conflicts('task'))
    .action((id: string, message: number, options: Signed & { task?: string; leftover?: boolean }) =>
      decideHere(options, (cut, { splitRun }) => splitRun(cut, id, message, options.leftover ? null : options.task)),
    );

  command('merge <id> <into>', 'make a run or leftover part of another', 'merge r-77b0e5a1c9 r-3fa94c01d2').action(
    (id: string, into: string, options: Signed) =>
      decideHere(options, (cut, { mergeRuns }) => mergeRuns(cut, id, into)),
  );

  command('not-a-task <ids...>', 'make a run a leftover', 'not-a-task r-3fa94c01d2').action(
    (ids: string[], options: Signed) => decideHere(options, (cut, { dropRun }) => ids.map((id) => dropRun(cut, id))),
  );

  command(
    'exclude <ids...>',
    'leave a run out of the figures; it stays listed',
    'exclude r-3fa94c01d2 --reason "provider outage"',
  )
    .requiredOption('--reason <text>', 'why; the report prints it')
    .action((ids: string[], options: Signed & { reason: string }) =>
      decideHere(options, (cut, { excludeRun }) => ids.map((id) => excludeRun(cut, id, options.reason))),
    );
}
