import type { Command } from 'commander';
import { examples, HERE, jsonOption, type LogFlags, readOptions, studyOption, withLogOptions } from '../options.js';
import { printResult, tell } from '../output.js';

type DiscoverFlags = LogFlags & { study?: string; out?: string; json?: boolean };

export function registerDiscover(program: Command): void {
  const command = program
    .command('discover')
    .description('group the requests that recur in these logs, or in the stored study, and draft tasks from them')
    .argument('[paths...]', 'log files, folders or zips')
    .addOption(studyOption());
  withLogOptions(command)
    .option('--out <file>', 'write a "tasks:" block to edit; the file must be new')
    .addOption(jsonOption('the groups'))
    .addHelpText('after', examples('discover ~/.hermes ~/.openclaw --out tasks.yaml'))
    .action(async (paths: string[], { json, ...options }: DiscoverFlags) => {
      const { discover } = await import('../../app/study/discover.js');
      const { discoveryView } = await import('../views/discovery.js');
      const found = await discover(HERE, paths, readOptions(options));
      await printResult(found, json, discoveryView);
      if (options.out === undefined) return;
      tell(
        found.groups.length > 0
          ? `Wrote ${options.out}. Edit it, and copy it into study.yaml.`
          : 'Nothing was written.',
      );
    });
}
