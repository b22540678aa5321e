import { type Command, Option } from 'commander';
import type { JudgeOptions } from '../../app/rating/judge.js';
import type { SheetExportOptions } from '../../app/rating/ratings.js';
import { InputError } from '../../model/diagnostic.js';
import type { Language } from '../../model/language.js';
import { DEFAULT_PERSON } from '../../model/rating.js';
import type { ReviewOptions } from '../../review/server.js';
import {
  byOption,
  examples,
  HERE,
  jsonOption,
  languageOption,
  repeatable,
  type Signed,
  wholeNumber,
} from '../options.js';
import { counted, print, printResult, progressLine, tell } from '../output.js';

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

export function registerRatings(program: Command): void {
  program
    .command('review')
    .description('score runs and check cuts and findings in a page on this machine')
    .option('--port <number>', 'on 127.0.0.1; 0 takes the last one, or any free one', wholeNumber(0, 65_535), 0)
    .option('--rater <name>', 'who is rating; the page can change it', DEFAULT_PERSON)
    .option('--no-blind', "show each run's tool, and other ratings before one's own")
    .option('--sample', 'rate only the runs that "ratings sample" drew')
    .addHelpText('after', examples('review --rater jiwon'))
    .action(async (options: ReviewOptions) => {
      const { serveReview } = await import('../../review/server.js');
      await print(await serveReview(HERE, options));
      tell('Open this address in a browser, and keep it to yourself: it opens the chats. Ctrl-C stops the page.');
    });

  const ratings = program
    .command('ratings')
    .description('write rating sheets, and read them back')
    .addHelpText('after', examples('ratings export week-1.xlsx --blind', 'ratings import week-1.xlsx'));

  ratings
    .command('export <file>')
    .description('write a sheet to fill in: xlsx or CSV, by its extension')
    .option('--blind', 'withhold the tool, and shuffle the runs')
    .option('--rater <name>', 'who will fill it in')
    .option('--week <number>', 'only this week', wholeNumber(1))
    .option('--unrated', 'only the runs that no person, or not this rater, has rated')
    .option('--sample', 'only the runs that "ratings sample" drew')
    .option('--rerate', 'only the ratings under an earlier rubric, with the scores that still hold')
    .addOption(
      new Option('--disagreements', 'only the runs that people scored differently, to adjudicate').conflicts([
        'rerate',
        'unrated',
      ]),
    )
    .option('--force', 'replace a file that is there')
    .addOption(languageOption())
    .addHelpText('after', examples('ratings export week-1.xlsx --week 1 --blind --rater jiwon'))
    .action(async (file: string, { lang, ...options }: SheetExportOptions & { lang?: Language }) => {
      const { exportRatings } = await import('../../app/rating/ratings.js');
      const runs = await exportRatings(HERE, file, { ...options, language: lang });
      if (runs === 0)
        tell('warning: No run matches, so the sheet is empty. "passcube status" shows what the study holds.');
      await print(`Wrote ${file} with ${counted(runs, 'run')}. When it is filled in: passcube ratings import ${file}`);
    });

  ratings
    .command('sample')
    .description('draw cells for people to rate, which corrects the automatic scores of the rest')
    .argument('[cells]', 'how many of each tool; without it, advice on how many', wholeNumber(2))
    .addOption(byOption())
    .addOption(jsonOption('the draw or the advice'))
    .addHelpText('after', examples('ratings sample', 'ratings sample 40'))
    .action(async (cells: number | undefined, { by, json }: Signed & { json?: boolean }) => {
      const { adviseOnSample, drawSample } = await import('../../app/rating/sample.js');
      const { adviceView, drawView } = await import('../views/sample.js');
      if (cells === undefined) await printResult(await adviseOnSample(HERE), json, adviceView);
      else await printResult(await drawSample(HERE, cells, { by }), json, drawView);
    });

  ratings
    .command('import <file>')
    .description('add the ratings of a sheet to the study')
    .addOption(byOption())
    .addOption(jsonOption('the receipt'))
    .addHelpText('after', examples('ratings import week-1.xlsx'))
    .action(async (file: string, { by, json }: Signed & { json?: boolean }) => {
      const { importRatings } = await import('../../app/rating/ratings.js');
      await printResult(await importRatings(HERE, file, { by }), json, ({ added, unchanged, action }) => {
        const undo = action === null ? '' : ` To take them back: passcube undo ${action}`;
        return `Added ${counted(added, 'rating')}; the study already had ${unchanged}.${undo}`;
      });
    });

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
