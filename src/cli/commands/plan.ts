import { type Command, InvalidArgumentError } from 'commander';
import type { PlanOptions } from '../../app/study/plan.js';
import { byOption, examples, HERE, jsonOption, type Signed, shareIn, studyOption, wholeNumber } from '../options.js';
import { print, printResult, tell } from '../output.js';

function chance(text: string): number {
  const value = shareIn(text);
  if (value > 0 && value < 1) return value;
  throw new InvalidArgumentError('Give a chance above 0 and below 1, such as 0.8 or 80%.');
}

function ratePair(text: string, earlier: [number, number][] = []): [number, number][] {
  const [first, second, ...more] = text.split(',');
  if (first === undefined || second === undefined || more.length > 0) {
    throw new InvalidArgumentError('Give two chances with a comma between them, such as 0.9,0.6.');
  }
  return [...earlier, [chance(first), chance(second)]];
}

export function registerPlanning(program: Command): void {
  program
    .command('plan')
    .description('show the power of a design and the runs or people that it needs, before or during a study')
    .option(
      '--rates <a,b>',
      'the chance that a run of each tool succeeds; may be repeated (default: four scenarios)',
      ratePair,
    )
    .option('--tasks <n>', "the number of repeated tasks (default: the study's)", wholeNumber(1, 100_000))
    .option('--runs <n>', "runs per task and tool in the week compared (default: the study's)", wholeNumber(0, 1000))
    .option('--k <n>', "the k of pass^k (default: the study's)", wholeNumber(1, 100))
    .option('--power <chance>', 'the power wanted (default: 0.8)', chance)
    .option('--spread <chance>', "how far a person's own rates may lie from the tools' (default: 0.2)", chance)
    .addOption(studyOption())
    .addOption(jsonOption('the plan'))
    .addHelpText('after', examples('plan', 'plan --tasks 8 --runs 5 --rates 0.9,0.6 --power 90%'))
    .action(async ({ json, ...options }: PlanOptions & { json?: boolean }) => {
      const { planStudy } = await import('../../app/study/plan.js');
      const { planView } = await import('../views/plan.js');
      await printResult(await planStudy(options), json, planView);
    });

  program
    .command('init')
    .description('start a study folder: study.yaml, with copies of the rubric and the policy')
    .argument('[dir]', 'where', HERE)
    .addHelpText('after', examples('init my-study'))
    .action(async (folder: string) => {
      const { initStudy } = await import('../../app/study/init.js');
      const { written, kept } = initStudy(folder);
      for (const path of kept) tell(`warning: ${path} is there already, and was kept as it is.`);
      const there = folder === HERE ? '' : ` in ${folder}`;
      const next = `Next: edit study.yaml, then run "passcube import PATH"${there}.`;
      await print([...written.map((path) => `Wrote ${path}`), next].join('\n'));
    });

  program
    .command('lock')
    .description('record the study, rubric and policy, so that reports state each later change')
    .option('--reason <text>', 'in a locked study: why it has been changed')
    .addOption(byOption())
    .addOption(jsonOption('the receipt'))
    .addHelpText('after', examples('lock', 'lock --reason "week 1 was a holiday"'))
    .action(async ({ json, ...options }: Signed & { reason?: string; json?: boolean }) => {
      const { lockStudy } = await import('../../app/study/lock.js');
      await printResult(await lockStudy(HERE, options), json, ({ did, at, changes }) => {
        if (did === 'locked') return 'Locked the plan in study.lock. Commit or register that file to prove its date.';
        if (did === 'amended') return `Recorded why these changed: ${changes.map(({ key }) => key).join(', ')}.`;
        return `The plan was locked at ${at}, and no change is left to explain.`;
      });
    });
}
