import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readLabelled } from '../../bench/policy/score.js';
import { policySchema, scanText } from '../../src/policy/index.js';
import { scanPersonsText } from '../../src/policy/scan.js';
import { fixture } from '../support/files.js';

const policy = policySchema.parse({});

// A test's own time limit cannot interrupt an endless loop, but a script's can.
const orStop = (work) => runInNewContext('work()', { work }, { timeout: 25_000 });

const hasSoundSpans = (text) =>
  [...scanText(text, policy), ...scanPersonsText(text, policy)].every(
    ({ start, end }) => start >= 0 && start < end && end <= text.length,
  );

const holdsFor = (texts) => orStop(() => fc.assert(fc.property(texts, hasSoundSpans), { numRuns: 800 }));

const MARKS = [
  '```',
  '~~~',
  '`',
  '\n',
  '\n\n',
  '\r\n',
  '    ',
  '\t',
  ' ',
  '\ud83d',
  '\u200B',
  '한'.normalize('NFD'),
].concat('> ¦- ¦1. ¦| ¦# ¦**¦---¦<pre>¦</pre>¦"¦「¦(¦:¦. ¦。¦→¦Ⓒ¦[[a]]'.split('¦'));
const WORDS = "run ¦npm ci¦a.yaml ¦and ¦I'll ¦you ¦if ¦주세요 ¦열고 ¦터미널¦설정 파일¦して¦ください¦コマンド".split(
  '¦',
);
const piece = fc.constantFrom(...MARKS, ...WORDS);

describe('no crash, no endless loop, and spans inside the text', { timeout: 30_000 }, () => {
  test('any mix of marks and words', () => {
    holdsFor(fc.array(piece, { maxLength: 40, size: 'max' }).map((parts) => parts.join('')));
  });

  test('replies that are cut, joined and marked at random', () => {
    const reply = fc.constantFrom(...readLabelled(fixture('policy', 'development.jsonl')).map(({ text }) => text));
    const part = fc.tuple(reply, fc.nat(200), fc.nat(200), piece);
    const cut = ([text, from, length, mark]) => text.slice(from % text.length).slice(0, length) + mark;
    holdsFor(fc.array(part, { maxLength: 4 }).map((parts) => parts.map(cut).join('')));
  });

  test('long runs of one mark or word', () => {
    for (const unit of [...MARKS, ...WORDS]) {
      expect(orStop(() => hasSoundSpans(`Run \`ls -l\` ${unit.repeat(3000)}`))).toBe(true);
    }
  });

  test.each([
    ['20,000 quote marks', `${'>'.repeat(20_000)} \`\`\`\nx\n\`\`\``],
    ['2,000 nested lists', `${'- '.repeat(2000)}\`\`\`\nx`],
    ['1 MB of prose', `${'오늘 날씨는 맑아요 그리고 '.repeat(30_000)}\n\`\`\`\nx\n\`\`\``],
  ])('%s still shows its block', (_, text) => {
    expect(orStop(() => scanText(text, policy))).toMatchObject([{ rule: 'code_block' }]);
  });
});
