import { type Command, Option } from 'commander';
import type { JudgeOptions } from '../../app/rating/judge.js';
import { InputError } from '../../model/diagnostic.js';
import { examples, HERE, jsonOption, repeatable, wholeNumber } from '../options.js';
import { printResult, progressLine, tell } from '../output.js';

interface JudgeFlags extends Omit<JudgeOptions, 'onNotice' | 'onProgress'> {
  dryRun?: boolean;
  json?: boolean;
}

async function judge({ dryRun, json, ...flags }: JudgeFlags): Promise<void> {
  const { askOpinions, previewRequests, rateRuns } = await import('../../app/rating/judge.js');
  const { describeFailure, opinionsView, previewView, ratedView } = await import('../views/judge.js');
  const progress = progressLine();
  const onProgress = (done: number, total: number): void => progress(`Judged ${done} of ${total}`);
  const options = { ...flags, onNotice: tell, onProgress };
  if (dryRun) return printResult(await previewRequests(HERE, options), json, previewView);

  const receipt = flags.suggest ? await askOpinions(HERE, options) : await rateRuns(HERE, options);
  for (const failure of receipt.failures) {
    if (failure.cause !== 'not_asked') tell(`warning: ${describeFailure(failure)}`);
  }
  await printResult(receipt, json, (value) => ('suggestions' in value ? opinionsView(value) : ratedView(value)));
  if (receipt.stopped !== null) throw new InputError(receipt.stopped);
}

export function registerJudge(program: Command): void {
  program
    .command('judge')
    .description('have a model rate the stored runs; this sends their masked, blinded text to the endpoint')
    .requiredOption('--base-url <url>', 'the endpoint, ending in /v1')
    .requiredOption('--model <name>', 'the model, which is also the name of the rater')
    .addOption(
      new Option('--api <api>', "default: openai, unless the host is Anthropic's").choices(['openai', 'anthropic']),
    )
    .option('--key-env <name>', "the variable that holds the key (default: the provider's own, for its own host)")
    .option('--dry-run', 'print the requests and their size, and send nothing')
    .addOption(new Option('--run <id>', 'only this run; may be repeated').argParser(repeatable).default([], 'all'))
    .option('--suggest', 'instead of rating, give second opinions on unconfirmed runs and doubtful findings')
    .option('--again', 'ask again even where an answer is cached')
    .option('--concurrency <n>', 'requests at a time', wholeNumber(1, 64), 4)
    .option('--timeout <seconds>', 'for one request', wholeNumber(1, 86_400), 120)
    .option('--retries <n>', 'after a rate limit or a server error', wholeNumber(0, 20), 3)
    .option('--max-tokens <n>', 'of an answer, reasoning included', wholeNumber(1), 4096)
    .option('--max-chars <n>', 'of a conversation; a longer one is shortened', wholeNumber(1000), 24_000)
    .addOption(jsonOption('the outcome'))
    .addHelpText(
      'after',
      examples(
        'judge --base-url http://127.0.0.1:8080/v1 --model qwen3 --dry-run',
        'judge --base-url http://127.0.0.1:11434/v1 --model qwen3 --suggest',
      ),
    )
    .action(judge);
}
