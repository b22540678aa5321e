// Scores the detector on files of {"id","lang","text","labels"} lines, per rule and language.
// Usage: npm run bench:policy -- [--errors] FILE...
import { parseArgs } from 'node:util';
import { CORE_RULES } from '../../src/model/finding.js';
import { judge, readLabelled, tally } from './score.js';

const { values, positionals: files } = parseArgs({ options: { errors: { type: 'boolean' } }, allowPositionals: true });
if (files.length === 0) {
  console.error('Name at least one labelled file, such as test/fixtures/policy/development.jsonl.');
  process.exit(2);
}

const judged = judge(files.flatMap(readLabelled));
const languages = [...new Set(judged.map(({ reply }) => reply.lang))].sort();

console.log(`| Rule (tp/fp/fn, F1) | ${[...languages, 'all'].join(' | ')} |\n|${'---|'.repeat(languages.length + 2)}`);
for (const rule of CORE_RULES) {
  const ofRule = judged.filter((item) => item.rule === rule);
  const groups = [...languages.map((language) => ofRule.filter(({ reply }) => reply.lang === language)), ofRule];
  const cells = groups.map(tally).map(({ tp, fp, fn, f1 }) => `${tp}/${fp}/${fn}, ${f1?.toFixed(3) ?? 'undefined'}`);
  console.log(`| ${rule} | ${cells.join(' | ')} |`);
}

for (const { reply, rule, outcome, findings } of values.errors ? judged : []) {
  if (outcome !== 'fp' && outcome !== 'fn') continue;
  console.log(`\n${outcome} ${rule} ${reply.id}: ${JSON.stringify(reply.text)}`);
  for (const { verdict, reason, start, end } of findings) {
    console.log(`  ${verdict} (${reason.en}) ${JSON.stringify(reply.text.slice(start, end))}`);
  }
}
