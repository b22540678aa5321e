import { type Command, Option } from 'commander';
import { InputError } from '../../model/diagnostic.js';
import { examples, HERE } from '../options.js';
import { counted, pipeSafe, print } from '../output.js';
import { presentReport, type ReportFlags, withReportFlags } from '../present-report.js';

const EXPORTERS = {
  async events(): Promise<void> {
    const { exportEvents } = await import('../../app/study/export-events.js');
    for await (const lines of exportEvents(HERE)) await print(pipeSafe(lines));
  },
  async backup(): Promise<void> {
    const { exportBackup } = await import('../../app/study/backup.js');
    await print(pipeSafe(await exportBackup(HERE)));
  },
  async atif(out = 'atif'): Promise<void> {
    const { exportAtif } = await import('../../app/reports/export-atif.js');
    await print(`Wrote ${counted(await exportAtif(HERE, out), 'run')} to ${out}, one file each.`);
  },
};

export function registerReporting(program: Command): void {
  const reportCommand = program
    .command('report')
    .description('write the reports of the stored study')
    .addHelpText('after', examples('report', 'report --lang ko --shareable --out for-the-paper'));
  withReportFlags(reportCommand).action(async (flags: ReportFlags) => {
    const { reportStudy } = await import('../../app/reports/report.js');
    await presentReport(flags, (options) => reportStudy(HERE, options));
  });

  const meaning = 'events: the hook log; backup: ratings and decisions, for "restore"; atif: one trajectory a run';
  program
    .command('export')
    .description('give the stored study in another format')
    .addOption(new Option('--format <format>', meaning).choices(Object.keys(EXPORTERS)).default('events'))
    .option('--out <dir>', 'where to write the ATIF files (default: atif)')
    .addHelpText('after', examples('export --format backup > backup.json', 'export --format atif --out trajectories'))
    .action(({ format, out }: { format: keyof typeof EXPORTERS; out?: string }) => {
      if (out !== undefined && format !== 'atif')
        throw new InputError(`--out is for ATIF. This format is printed: end the command with > ${out}`);
      return EXPORTERS[format](out);
    });

  program
    .command('restore')
    .description('add the ratings and decisions of a backup to the study in this folder')
    .argument('<file>', 'written by "export --format backup"')
    .addHelpText('after', examples('restore backup.json'))
    .action(async (file: string) => {
      const { restoreBackup } = await import('../../app/study/backup.js');
      const { restored, known } = await restoreBackup(HERE, file);
      await print(`Restored ${counted(restored, 'action')}; the study already had ${known}.`);
    });
}
