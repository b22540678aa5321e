import type { Command } from 'commander';
import { InputError } from '../../model/diagnostic.js';
import { examples, HERE, jsonOption, type LogFlags, readOptions, withLogOptions } from '../options.js';
import { counted, printResult } from '../output.js';

export function registerImport(program: Command): void {
  const importCommand = program
    .command('import')
    .description('add logs to the study in this folder')
    .argument('[paths...]', 'log files, folders or zips');
  withLogOptions(importCommand)
    .option('--undo', 'take back the last import; ratings and decisions stay')
    .addOption(jsonOption('the receipt'))
    .addHelpText('after', examples('import friday.zip', 'import friday.zip --participant P2', 'import --undo'))
    .action(async (paths: string[], { undo, json, ...options }: LogFlags & { undo?: boolean; json?: boolean }) => {
      if (Boolean(undo) === paths.length > 0) {
        throw new InputError(
          undo
            ? '--undo takes back the last import, and takes no path.'
            : 'Give the logs to import: files, folders or zips.',
        );
      }
      if (undo) {
        const { undoImport } = await import('../../app/logs/undo-import.js');
        return printResult(await undoImport(HERE), json, ({ files, events }) =>
          [`Took back ${counted(events, 'event')} from:`, ...files.map((file) => `  ${file}`)].join('\n'),
        );
      }
      const { importLogs } = await import('../../app/logs/import-logs.js');
      const { receiptView } = await import('../views/receipt.js');
      await printResult(await importLogs(HERE, paths, readOptions(options)), json, receiptView);
    });

  program
    .command('status')
    .description('show the planned grid: what is done, what is owed, and what to do next')
    .addOption(jsonOption('it'))
    .addHelpText('after', examples('status'))
    .action(async (options: { json?: boolean }) => {
      const { studyStatus } = await import('../../app/study/status.js');
      const { statusView } = await import('../views/status.js');
      await printResult(await studyStatus(HERE), options.json, statusView);
    });
}
