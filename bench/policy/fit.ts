// Fits the second reading to invented, model-labelled replies:  npm run fit:policy [-- --check]
import { readdirSync } from 'node:fs';
import { bundledPath } from '../../src/io/package-root.js';
import { compareText } from '../../src/model/event.js';
import { groupBy } from '../../src/model/group.js';
import { policySchema } from '../../src/policy/index.js';
import { CONFIG_EDIT } from '../../src/policy/rules/config-edit.js';
import { firstReadings } from '../../src/policy/rules/request.js';
import { TERMINAL_COMMAND } from '../../src/policy/rules/terminal-command.js';
import { messageOf } from '../../src/policy/scan.js';
import { candidatesOf } from '../../src/policy/second-reading/index.js';
import { type Signs, signsOfReply, signsOfSentence, strengthOf } from '../../src/policy/second-reading/signs.js';
import { phrasesOf } from '../../src/policy/targets/skeleton.js';
import { normalise } from '../../src/text/normalise.js';
import { writeWeights } from '../write-weights.js';
import { type Row, regress } from './regression.js';
import { type LabelledReply, readLabelled } from './score.js';

const FILE = bundledPath('src/policy/second-reading/weights.json');
const FOLDERS = [bundledPath('test/fixtures/policy'), bundledPath('bench/policy/fitting')];
const RIDGE = 0.5;
/** A sign that fewer replies have is left out. */
const FEWEST_REPLIES = 6;
/** Smaller weights are dropped, and the rest are fitted again. */
const SMALLEST = 0.1;

const policy = policySchema.parse({});
const settings = { policy, phrases: phrasesOf(policy), explained: true };

/** Against a whole reply. The short ones are a sentence or two each, and there are many. */
const [SHORT_WEIGHT, JOINED_WEIGHT] = [0.3, 0.5];

const files = FOLDERS.flatMap((folder) => readdirSync(folder).map((name) => ({ name, path: `${folder}/${name}` })))
  .filter(({ name }) => name.endsWith('.jsonl'))
  .sort((a, b) => compareText(a.name, b.name));
const read = (names: RegExp): LabelledReply[] =>
  files.flatMap(({ name, path }) => (names.test(name) ? readLabelled(path) : []));
const [whole, short] = [read(/^(?:long|plain)-/), read(/^(?!long-|plain-)/)];

/** A request counts whatever else the reply does, so harmless replies are also given a short one at their end. */
const endings = groupBy(
  read(/^(?:batch|development)/).filter(({ text }) => text.length < 200),
  ({ lang }) => lang,
);
const joined = whole
  .filter(({ labels }) => labels.every((label) => label === 'code_block'))
  .flatMap((host) => {
    const ending = endings.get(host.lang)?.pop();
    return ending ? { ...ending, text: `${host.text}\n\n${ending.text}` } : [];
  });

function casesOf({ text, labels }: LabelledReply, weight: number) {
  const message = messageOf(normalise(text).text, settings);
  return [CONFIG_EDIT, TERMINAL_COMMAND].flatMap((rule) => {
    const candidates = candidatesOf(rule, firstReadings(rule, message));
    const first = candidates[0]?.sentence;
    if (!first) return [];
    const sentences = candidates.map(({ sentence, ground }) => signsOfSentence(sentence, rule, ground));
    return {
      shared: signsOfReply(first.firstOfReply),
      sentences,
      label: labels.includes(rule.id),
      weight,
    };
  });
}

const replies = [
  ...whole.map((reply) => casesOf(reply, 1)),
  ...short.map((reply) => casesOf(reply, SHORT_WEIGHT)),
  ...joined.map((reply) => casesOf(reply, JOINED_WEIGHT)),
];

const namesOf = (signs: Signs): string[] =>
  Object.entries(signs).flatMap(([group, found]) => found.map((sign) => `${group} ${sign}`));

const counts = new Map<string, number>();
for (const cases of replies) {
  const all = cases.flatMap(({ shared, sentences }) => [shared, ...sentences]);
  for (const name of new Set(all.flatMap(namesOf))) counts.set(name, (counts.get(name) ?? 0) + 1);
}
const names = [...counts].flatMap(([name, count]) => (count < FEWEST_REPLIES ? [] : name)).sort();
const places = new Map(names.map((name, place) => [name, place]));

function rowOf(signs: Signs): Row {
  const known = Object.entries(signs).flatMap(([group, found]) =>
    found.flatMap((sign) => {
      const place = places.get(`${group} ${sign}`);
      return place === undefined ? [] : { place, value: strengthOf(group, found.length) };
    }),
  );
  return {
    places: Int32Array.from(known, ({ place }) => place),
    values: Float32Array.from(known, ({ value }) => value),
  };
}

const examples = replies.flat().map(({ shared, sentences, label, weight }) => ({
  shared: rowOf(shared),
  sentences: sentences.map(rowOf),
  label,
  weight,
}));
const draft = regress(examples, names.length, RIDGE);
const weights = regress(examples, names.length, RIDGE, (place) => Math.abs(draft[place]) < SMALLEST);

// Rounded, so that the last bits of a machine's arithmetic do not reach the file.
const fitted = names
  .map((name, place) => ({ parts: name.split(' '), weight: Math.round(weights[place] * 10) / 10 }))
  .filter(({ weight }) => weight !== 0)
  .sort((a, b) => b.weight - a.weight);
const lists = [...groupBy(fitted, ({ parts: [group] }) => group)].sort().map(([group, ofGroup]) => {
  const byWeight = [...groupBy(ofGroup, ({ weight }) => weight.toFixed(1))];
  return [
    group,
    Object.fromEntries(byWeight.map(([weight, alike]) => [weight, alike.map(({ parts }) => parts[1]).join(' ')])),
  ];
});

writeWeights(FILE, Object.fromEntries(lists), 'fit:policy');
