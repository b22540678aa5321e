import { type Command, Option } from 'commander';
import type { SheetExportOptions } from '../../app/rating/ratings.js';
import type { Language } from '../../model/language.js';
import { DEFAULT_PERSON } from '../../model/rating.js';
import type { ReviewOptions } from '../../review/server.js';
import { byOption, examples, HERE, jsonOption, languageOption, type Signed, wholeNumber } from '../options.js';
import { counted, print, printResult, tell } from '../output.js';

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
}
