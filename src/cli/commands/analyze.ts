import type { Command } from 'commander';
import { examples, type LogFlags, readOptions, repeatable, studyOption, withLogOptions } from '../options.js';
import { presentReport, type ReportFlags, withReportFlags } from '../present-report.js';

// Not `reports`, where a real study's results may be.
const DEMO_FOLDER = 'passcube-demo';

type AnalyzeFlags = ReportFlags & LogFlags & { study?: string; ratings?: string[] };

export function registerAnalysis(program: Command): void {
  const demoCommand = program
    .command('demo')
    .description('write the report of the bundled sample, an invented two-week study')
    .addHelpText('after', examples('demo', 'demo --lang ko'));
  withReportFlags(demoCommand, DEMO_FOLDER).action(async (flags: ReportFlags) => {
    const { reportSample } = await import('../../app/reports/demo.js');
    await presentReport(flags, reportSample, DEMO_FOLDER);
  });

  const analyzeCommand = program
    .command('analyze')
    .description('from logs to the reports in one step, keeping no store')
    .argument('<paths...>', 'log files, folders or zips')
    .addOption(studyOption())
    .option('--ratings <file>', 'a rating sheet, CSV or xlsx; may be repeated', repeatable);
  withLogOptions(analyzeCommand).addHelpText(
    'after',
    examples('analyze ~/.hermes ~/.openclaw', 'analyze logs --study study.yaml --ratings ratings.csv'),
  );
  withReportFlags(analyzeCommand).action(async (paths: string[], flags: AnalyzeFlags) => {
    const { analyze } = await import('../../app/reports/analyze.js');
    const { OutputFolder } = await import('../../app/reports/output-folder.js');
    const folder = !flags.json && new OutputFolder('reports').holdsStoredReports() ? 'reports-of-logs' : 'reports';
    await presentReport(flags, (options) => analyze(paths, { ...readOptions(flags), ...options }), folder);
  });
}
