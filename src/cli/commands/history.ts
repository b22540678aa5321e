import type { Command } from 'commander';
import { byOption, examples, HERE, jsonOption, type Signed, wholeNumber } from '../options.js';
import { inert, print, printResult, tell } from '../output.js';

export function registerHistory(program: Command): void {
  program
    .command('history')
    .description('list every rating and decision, with who and when')
    .addOption(jsonOption('the list'))
    .addHelpText('after', examples('history'))
    .action(async (options: { json?: boolean }) => {
      const { readHistory } = await import('../../app/decisions/history.js');
      const { historyView } = await import('../views/runs.js');
      await printResult(await readHistory(HERE), options.json, historyView);
    });

  program
    .command('undo')
    .description('take back a rating, an imported sheet or a decision')
    .argument('[action]', 'its number in "history" (default: the latest)', wholeNumber(1))
    .addOption(byOption())
    .addHelpText('after', examples('undo', 'undo 12'))
    .action(async (action: number | undefined, options: Signed) => {
      const { undo } = await import('../../app/decisions/history.js');
      const { number, by, summary, outlivedBy } = await undo(HERE, options.by, action);
      await print(inert(`Undid action ${number}, in which ${by} ${summary}.`));
      if (outlivedBy.length > 0)
        tell(
          `warning: The same rater rated the same run again later, and that rating stands. It is in action ${outlivedBy.join(', ')}.`,
        );
    });
}
