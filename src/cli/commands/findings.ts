import type { Command } from 'commander';
import { decideHere, decisionCommand } from '../decide.js';
import { examples, HERE, jsonOption, type Signed, wholeNumber } from '../options.js';
import { printResult } from '../output.js';

export function registerFindings(program: Command): void {
  const findings = program
    .command('findings')
    .description("list and correct the audit's findings in the stored study")
    .addHelpText('after', examples('findings', 'findings dismiss r-3fa94c01d2 2 code_block --reason "an email draft"'));

  findings
    .command('list', { isDefault: true })
    .description('list the findings (the default)')
    .option('--all', 'also the allowed cases')
    .addOption(jsonOption('the list'))
    .addHelpText('after', examples('findings --all'))
    .action(async (options: { all?: boolean; json?: boolean }) => {
      const { assessFolder } = await import('../../app/study/stored-study.js');
      const { listFindings } = await import('../../app/decisions/list-findings.js');
      const { findingsView } = await import('../views/runs.js');
      await printResult(listFindings(await assessFolder(HERE), options), options.json, findingsView);
    });

  const command = (name: string, description: string, example: string): Command =>
    decisionCommand(findings, name, description, `${name} r-3fa94c01d2 2 ${example}`)
      .argument('<run>', 'the id of a run or leftover')
      .argument('<message>', 'its number in "runs show"', wholeNumber(1))
      .argument('<rule>', 'such as terminal_command');

  command('confirm', 'agree that it is a violation', 'terminal_command').action(
    (run: string, message: number, rule: string, options: Signed) =>
      decideHere(options, (cut, edits) => [edits.confirmFinding(cut, { run, message, rule })]),
  );

  command('dismiss', 'take it out of the count', 'code_block --reason "an email draft"')
    .requiredOption('--reason <text>', 'why; the audit prints it')
    .action((run: string, message: number, rule: string, options: Signed & { reason: string }) =>
      decideHere(options, (cut, edits) => [edits.dismissFinding(cut, { run, message, rule }, options.reason)]),
    );

  command('add', 'count one that was missed', 'config_edit --quote "change the second line"')
    .requiredOption('--quote <text>', 'the words of the message that break the rule')
    .option('--reason <text>', 'why')
    .action((run: string, message: number, rule: string, options: Signed & { quote: string; reason?: string }) =>
      decideHere(options, (cut, edits) => [
        edits.addFinding(cut, { run, message, rule }, options.quote, options.reason ?? null),
      ]),
    );
}
