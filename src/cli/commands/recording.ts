import type { Command } from 'commander';
import type { CollectOptions } from '../../app/recording/collect.js';
import type { HookOptions, HookOutput } from '../../app/recording/hooks.js';
import type { Diagnostic } from '../../model/diagnostic.js';
import type { NamedHomes } from '../../recording/homes.js';
import {
  examples,
  jsonOption,
  type LogFlags,
  participantOption,
  readOptions,
  repeatable,
  studyOption,
  withHomeOptions,
  withLogOptions,
} from '../options.js';
import { EXIT, inert, print, printResult, tell, tellDiagnostics } from '../output.js';

const output: HookOutput = {
  result: (text) => print(inert(text)),
  progress: tell,
  warn: (each) => tellDiagnostics([each]),
};

export function registerRecording(program: Command): void {
  const hooks = program
    .command('hooks')
    .description('start or stop recording in Hermes and OpenClaw')
    .addHelpText('after', examples('hooks install', 'hooks uninstall'));

  withHomeOptions(hooks.command('install'))
    .description('install and enable the recording plugin in every profile of both agents')
    .option('--until <day>', "the last day to record (default: a week after the study's end, else in 90 days)")
    .addOption(studyOption())
    .addOption(participantOption('whose machine this is; leave it out for an agent that several people share'))
    .option('--dry-run', 'only say what would be recorded, and where')
    .addHelpText('after', examples('hooks install', 'hooks install --hermes /srv/hermes'))
    .action(async (options: HookOptions) =>
      (await import('../../app/recording/hooks.js')).installHooks(options, output),
    );

  withHomeOptions(hooks.command('uninstall'))
    .description('end the recording and remove the plugin')
    .option('--delete-logs', 'also delete the logs that it wrote')
    .option('--dry-run', 'only say where it would be removed')
    .addHelpText('after', examples('hooks uninstall'))
    .action(async (options: HookOptions) =>
      (await import('../../app/recording/hooks.js')).uninstallHooks(options, output),
    );

  withHomeOptions(program.command('doctor'))
    .description('check that both agents are recorded in full (exit 1: needs a fix; 3: too little recorded to tell)')
    .addHelpText('after', examples('doctor', 'doctor --openclaw ~/.openclaw-study'))
    .action(async (named: NamedHomes) => {
      const { checkRecording } = await import('../../app/recording/doctor.js');
      const diagnostics: Diagnostic[] = [];
      const verdicts: string[] = [];
      for await (const { verdict, text } of checkRecording(named, (diagnostic) => diagnostics.push(diagnostic))) {
        await print(inert(verdicts.length > 0 ? `\n${text}` : text));
        verdicts.push(verdict);
      }
      tellDiagnostics(diagnostics);
      if (verdicts.includes('broken')) process.exitCode = EXIT.gateFailed;
      else if (verdicts.includes('unproven')) process.exitCode = EXIT.tooLittleData;
    });

  const collectCommand = program
    .command('collect')
    .description("on the participant's machine, write one zip of her masked chats of the study's period")
    .argument('[paths...]', "logs to read (default: both agents' hook logs and stores on this machine)")
    .option(
      '--from <day>',
      "the first day, such as 2026-03-02 (default: the study's start, else that of the recording)",
    )
    .option('--to <day>', "the last day (default: the study's end, else that of the recording)")
    .option('--out <file>', 'the zip to write (default: passcube-<today>.zip)')
    .option('--mask <word>', 'a name or other word to hide; may be repeated', repeatable)
    .addOption(studyOption());
  withLogOptions(collectCommand)
    .addOption(jsonOption('what was collected'))
    .addHelpText('after', examples('collect --from 2026-03-02 --to 2026-03-08 --mask 김민지'))
    .action(async (paths: string[], options: CollectOptions & LogFlags & { json?: boolean }) => {
      const { collect } = await import('../../app/recording/collect.js');
      const { collectedView } = await import('../views/receipt.js');
      await printResult(await collect(paths, readOptions(options)), options.json, collectedView);
    });
}
