// Fits every weight of the run finder, and writes them to src/runs/inference/weights.json:  npm run fit:runs [-- --check]

import { bundledPath } from '../../src/io/package-root.js';
import { MINUTE } from '../../src/model/zone.js';
import { type Exchange, splitExchanges } from '../../src/runs/exchanges.js';
import { batchesOf } from '../../src/runs/inference/candidates.js';
import { range } from '../../src/runs/inference/grid.js';
import { Labeller, type Views } from '../../src/runs/inference/labels.js';
import { Links } from '../../src/runs/inference/links.js';
import { type Signs, signAt, type Weights } from '../../src/runs/inference/odds.js';
import { readerFor } from '../../src/runs/inference/reading.js';
import { markerReader } from '../../src/runs/markers.js';
import { cutStretches } from '../../src/runs/stretches.js';
import { writeWeights } from '../write-weights.js';
import { type Conditions, composeStudy } from './compose.js';
import { type Corpus, CREDITS, humanTalkFolder, readCorpora } from './human-talk.js';
import { type Choice, regress } from './regression.js';
import { fromComposed, INVENTED, type KnownStudy, readStudy, windowsOf, withMarkers, withoutTask } from './studies.js';

const FILE = bundledPath('src/runs/inference/weights.json');
const STUDIES_A_CORPUS = 40;
/** Each group of studies weighs as this many decisions, times its share. */
const GROUP_WEIGHT = 3000;
const RIDGE = 0.35;

const corpora = readCorpora(humanTalkFolder(), 'fit');
const invented = await Promise.all(INVENTED.map(readStudy));

const inWindows = (studies: KnownStudy[], lengths: number[]): KnownStudy[] =>
  studies.flatMap((known, index) => windowsOf(known, lengths[index % lengths.length]));
const composed = (corpus: Corpus, count: number, conditions?: Partial<Conditions>): KnownStudy[] =>
  range(count, (seed) => fromComposed(composeStudy(corpus, seed, conditions)));
const onlyTalk = (known: KnownStudy): KnownStudy =>
  known.study.tasks.reduce((rest, { id }) => withoutTask(rest, id), known);

const groups = [
  ...corpora.map((corpus) => ({ share: 1, studies: composed(corpus, STUDIES_A_CORPUS) })),
  // A researcher who tries the tool out has a few hours of log, often in the words of her examples.
  {
    share: 0.2,
    studies: inWindows(
      corpora.flatMap((corpus) => composed(corpus, 6, { days: 7, quotesExamples: true })),
      [0.25],
    ),
  },
  // People's talk has no Korean follow-ups, no small talk and no schedules. The invented studies supply those.
  { share: 1.7, studies: invented.flatMap((known, index) => [known, withoutTask(known, `T${(index % 5) + 4}`)]) },
  { share: 0.5, studies: inWindows(invented, [7, 2, 2, 0.5]) },
  { share: 0.1, studies: inWindows(invented.map(onlyTalk), [14, 3, 0.5]) },
  { share: 0.2, studies: invented.slice(0, 10).map((known, index) => withMarkers(known, (index % 2) + 1)) },
];

function prepare({ study, conversations, truth }: KnownStudy, group: number) {
  const [idle, markers] = [study.idle_minutes * MINUTE, markerReader(study.tasks.map(({ id }) => id))];
  const chats = conversations.map(({ tool, key, events }) => ({
    tool,
    key,
    exchanges: splitExchanges(events, markers, idle),
  }));
  const reader = readerFor(study.tasks);
  const starts = new Map(truth.map((each) => [`${each.tool} ${Date.parse(each.startedAt)}`, each]));
  const truthAt = ({ events: [first], start }: Exchange) => starts.get(`${first?.tool} ${start}`);
  return { group, study, idle, chats, reader, truthAt, links: new Links(chats, reader, study.tasks) };
}

const lessons = groups.flatMap(({ studies }, group) => studies.map((known) => prepare(known, group)));

type Case = Omit<Choice, 'weight'> & { group: number };

/** Rounded, so that the last bits of a machine's arithmetic reach neither the file nor the next step. */
function weightsFor(names: string[], cases: Case[], start: Weights = {}): Weights {
  const sizes = groups.map((_, group) => cases.filter((each) => each.group === group).length);
  const choices = cases.map(({ options, right, group }) => ({
    options,
    right,
    weight: (GROUP_WEIGHT * groups[group].share) / sizes[group],
  }));
  const weights = regress(
    choices,
    names.map((name) => start[name] ?? 0),
    RIDGE,
  );
  return Object.fromEntries(names.map((name, index) => [name, Math.round(weights[index] * 100) / 100]));
}

/** Cuts each chat where it is truly cut, and notes the signs at each turn. */
function fitCut(): Weights {
  const cases: Case[] = [];
  let names: string[] = [];
  for (const { group, chats, idle, links, truthAt } of lessons) {
    cutStretches(chats, idle, (turn, stretch) => {
      const known = stretch.requests[0] && truthAt(stretch.requests[0]);
      // The invented studies do not say where one piece of small talk ends and the next begins.
      if (!known && !truthAt(turn)) return Number(turn.start - stretch.end < 5 * MINUTE);
      const continues =
        !truthAt(turn) && stretch.requests.filter(({ kind }) => kind === 'turn').length < (known?.turns ?? 0);
      const signs = links.signs(turn, stretch);
      names = Object.keys(signs);
      if (stretch.kind === 'free')
        cases.push({ group, options: [Float32Array.from(Object.values(signs))], right: continues ? 0 : -1 });
      return Number(continues);
    });
  }
  return weightsFor(names, cases);
}

const draftCut = fitCut();
for (const { idle, links } of lessons) links.learn(draftCut, idle);
const cut = fitCut();

// The labels are fitted to the cuts as they come out, so that a probability is that of the task and the start together.
const batches = lessons.flatMap(({ group, study, chats, idle, links, reader, truthAt }) => {
  const stretches = cutStretches(chats, idle, links.continues(cut));
  const setting = { study, timezone: study.timezone ?? 'UTC', labels: new Map() };
  return Array.from(batchesOf(stretches, reader, setting), (batch) => ({
    group,
    labeller: new Labeller(batch, reader, study.tasks),
    rights: batch.candidates.map(({ stretch }) =>
      study.tasks.findIndex(({ id }) => id === truthAt(stretch.requests[0])?.task),
    ),
  }));
});

function fitLabels(signs: Signs[], start?: Weights): Weights {
  const cases = batches.flatMap(({ group, labeller: { batch, tasks }, rights }, index) => {
    const own = Object.values(signs[index]);
    const optionsOf = (row: number): Float32Array[] =>
      tasks.map((_, task) => new Float32Array(own.map((sign) => signAt(sign, row, task))));
    return batch.flatMap(({ settled }, row) =>
      settled === undefined ? [{ group, options: optionsOf(row), right: rights[row] }] : [],
    );
  });
  return weightsFor(Object.keys(signs[0]), cases, start);
}

const relearn = (weights: Weights, signs: Signs[]): Views<Signs>[] =>
  batches.map(({ labeller }, index) => labeller.learn(weights, signs[index]));
const wholesOf = (views: Views<Signs>[]): Signs[] => views.map(({ whole }) => whole);

const first = fitLabels(batches.map(({ labeller }) => labeller.firstSigns()));
let signs = batches.map(({ labeller }) => labeller.begin(first));
const second = fitLabels(wholesOf(signs));
// The signs depend on the labels, and so on the weights. By the third round they have nearly settled.
let whole = second;
for (let round = 0; round < 3; round++) {
  signs = relearn(whole, wholesOf(signs));
  if (round !== 1) whole = fitLabels(wholesOf(signs), whole);
}
const request = fitLabels(signs.map((views) => views.request));

writeWeights(FILE, { fittedOn: CREDITS, draftCut, cut, first, second, whole, request }, 'fit:runs');
