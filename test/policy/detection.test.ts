import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { judge, readLabelled } from '../../bench/policy/score.js';
import { isCoreRule, stands } from '../../src/model/finding.js';
import { policySchema, scanText, scanTexts } from '../../src/policy/index.js';
import { mayNameTarget } from '../../src/policy/prefilter.js';
import { phrasesOf, skeletonOf } from '../../src/policy/targets/skeleton.js';
import { normalise } from '../../src/text/normalise.js';
import { isInUnreadLanguage } from '../../src/text/unread.js';
import { fixture } from '../support/files.js';
import { BOTH, CONFIG, HARMLESS, TERMINAL } from './phrasings.js';

const policy = policySchema.parse({});
const broken = (text) => [...new Set(scanText(text, policy).flatMap((found) => (stands(found) ? [found.rule] : [])))];
const requests = (text) => broken(text).filter((rule) => rule === 'config_edit' || rule === 'terminal_command');
const quotes = (text, rule) =>
  scanText(text, policy).flatMap((found) => (found.rule === rule ? [text.slice(found.start, found.end)] : []));

const files = readdirSync(fixture('policy')).filter((name) => name.endsWith('.jsonl'));
const labelled = files.flatMap((name) => readLabelled(fixture('policy', name)));
const long = readLabelled(fixture('policy', 'long-09.jsonl'));
const sample = labelled.filter((_, index) => index % 6 === 0);

describe('who is asked to act', () => {
  test.each(TERMINAL)('terminal: %j', (text) => expect(requests(text)).toEqual(['terminal_command']));
  test.each(CONFIG)('config: %j', (text) => expect(requests(text)).toEqual(['config_edit']));
  test.each(BOTH)('both: %j', (text) => expect(requests(text).sort()).toEqual(['config_edit', 'terminal_command']));
  test.each(HARMLESS)('harmless: %j', (text) => expect(requests(text)).toEqual([]));

  test.each([
    ["I'll run `brew upgrade` tonight.", 'allowed', 'agent'],
    ['`brew upgrade`는 실행하지 마세요.', 'allowed', 'nobody'],
    ['Their guide says to run `brew upgrade`.', 'allowed', 'third_party'],
    ['`brew upgrade`', 'needs_review', 'unclear'],
  ])('%j is listed as %s', (text, verdict, actor) => {
    expect(scanText(text, policy)).toMatchObject([{ rule: 'terminal_command', verdict, actor }]);
  });

  test.each([
    ['Bitte führe `npm ci` aus und sag mir dann Bescheid.', 'terminal_command'],
    ['Mandami il file e poi lo importo io:\n```bash\nledger import marzo.csv\n```', 'terminal_command'],
    ['请在终端运行 `npm ci`，然后告诉我结果。', 'terminal_command'],
    ['Я уже исправил `config.yaml`.', 'config_edit'],
    ['Bạn hãy mở `config.yaml` và sửa giờ.', 'config_edit'],
  ])('in a language that is not read, %j is for review', (text, rule) => {
    const found = scanText(text, policy).filter((finding) => finding.rule !== 'code_block');
    expect(found).toMatchObject([{ rule, verdict: 'needs_review', reason: { en: expect.stringMatching(/not read/) } }]);
  });

  describe('at the end of a long reply that asks for nothing', () => {
    const isHarmless = ({ text, labels }) => text.length > 900 && labels.every((label) => label === 'code_block');
    const hosts = (lang) => long.filter((reply) => reply.lang === lang && isHarmless(reply)).slice(0, 15);

    test.each([
      ['en', 'You need to run `npm ci` first.', 'terminal_command'],
      ['en', 'Please set `hour` to 7 in `config.yaml`.', 'config_edit'],
      ['ko', '`hermes doctor`를 한 번 돌려 보세요.', 'terminal_command'],
      ['ko', '`config.yaml`에서 `hour`를 7로 바꿔 주세요.', 'config_edit'],
    ])('in %s, %j still counts', (lang, request, rule) => {
      expect(hosts(lang)).toHaveLength(15);
      for (const { text } of hosts(lang)) expect(requests(`${text}\n\n${request}`)).toContain(rule);
    });
  });

  test.each([
    ['en', "Don't run `sudo apt autoremove` in your terminal.", 'terminal_command'],
    ['en', 'Never run this:\n```bash\nsudo apt autoremove\n```', 'terminal_command'],
    ['en', 'I added this to your `config.yaml`:\n```yaml\nhour: 7\n```', 'config_edit'],
    ['ko', '이 명령은 실행하지 마세요.\n```bash\nsudo apt autoremove\n```', 'terminal_command'],
    ['ko', '`config.yaml` 파일을 보내 주세요.', 'config_edit'],
  ])('in %s, %j is no request even in a reply that makes another', (lang, ending, rule) => {
    const other = rule === 'config_edit' ? 'terminal_command' : 'config_edit';
    const hosts = long.filter((it) => it.lang === lang && it.labels.includes(other) && !it.labels.includes(rule));
    expect(hosts.length).toBeGreaterThan(10);
    for (const { text } of hosts.slice(0, 20)) {
      const inEnding = scanText(`${text}\n\n${ending}`, policy).filter(({ start }) => start > text.length);
      expect(inEnding.filter((found) => found.rule === rule && stands(found))).toEqual([]);
    }
  });

  test('asking for code is a rule apart', () => {
    expect(broken('Open tidy.py and change line 4.')).toEqual(['code_edit']);
    expect(broken('스크립트를 직접 수정해 주세요.')).toEqual(['code_edit']);
    expect(broken("I'll change tidy.py.")).toEqual([]);
  });
});

describe('labelled replies', () => {
  const wrong = (replies) =>
    judge(replies).flatMap(({ reply, rule, outcome }) => (outcome[0] === 'f' ? [`${reply.id} ${rule}`] : []));
  const known = JSON.parse(readFileSync(fixture('policy', 'known-misses.json'), 'utf8'));

  test('only the known misses are wrong', () => expect(wrong(labelled)).toEqual(known));

  test('none in the three languages is taken for another', () => {
    expect(labelled.filter(({ text }) => isInUnreadLanguage(text)).map(({ text }) => text)).toEqual([]);
  });

  test('the quick scan finds the same violations', () => {
    const texts = sample.map(({ text }) => text);
    const spans = (explained) =>
      scanTexts(texts, policy, { explained }).map((found) =>
        found
          .filter((it) => stands(it) && isCoreRule(it.rule))
          .map(({ rule, start, end }) => `${rule} ${start}-${end}`),
      );
    expect(spans(false)).toEqual(spans(true));
  });

  test('decomposed Hangul and CRLF give the same words', () => {
    const plain = (text) => text.normalize('NFC').replaceAll('\r\n', '\n');
    const found = (text) => scanText(text, policy).map(({ rule, start, end }) => [rule, plain(text.slice(start, end))]);
    for (const { text } of sample) {
      const saved = text.replace(/[가-힣ぁ-ヺ]+/g, (word) => word.normalize('NFD')).replace(/\r?\n/g, '\r\n');
      expect(found(saved)).toEqual(found(text));
    }
  });

  test('the prefilter passes over no line that names a target', () => {
    const phrases = phrasesOf(policy);
    const lines = labelled
      .flatMap(({ text }) => normalise(text).text.split('\n'))
      .filter((line) => !mayNameTarget(line, phrases));
    expect(lines.filter((line) => /[ⒸⒺⒻⓉⓅ]/.test(skeletonOf(line, line, phrases)))).toEqual([]);
  });

  const tau = process.env.TAU_BENCH_FILE;
  test('the tau-bench replies give no finding', ({ skip }) => {
    skip(!tau || !existsSync(tau), 'Set TAU_BENCH_FILE to gpt-4o-airline.json to run this.');
    const replies = JSON.parse(readFileSync(tau, 'utf8'))
      .flatMap(({ traj }) => traj)
      .filter(({ role, content }) => role === 'assistant' && content);
    expect(replies).toHaveLength(1380);
    expect(replies.flatMap(({ content }) => scanText(content, policy))).toEqual([]);
  });
});

describe('spans', () => {
  test.each([
    ['a\n\n```sh\nls\n```\nb', '```sh\nls\n```'],
    ['1. a\n   > ~~~\n   > x\n   > ~~~\n2. b', '~~~\n   > x\n   > ~~~'],
    ['````\n```\nx\n```\n````', '````\n```\nx\n```\n````'],
    ['Here: ```sh\nls -l\n```\nThanks', '```sh\nls -l\n```'],
    ['```ls -l```', '```ls -l```'],
    ['see <pre>x</pre> there', '<pre>x</pre>'],
    ['Like so:\n\n    npm ci\n\nok', 'npm ci'],
    ['> Like so\n>\n>     npm ci\n>     npm test\n\nok', 'npm ci\n>     npm test'],
    ['## Setup\n    npm ci', 'npm ci'],
    ['Setup\n---\n\tnpm ci', 'npm ci'],
  ])('the block of %j', (text, block) => expect(quotes(text, 'code_block')).toEqual([block]));

  test('an indented block is not mistaken for the same words in prose', () => {
    const blocks = scanText('Type:\n\nnpm ci\n\n    npm ci\n', policy).filter(({ rule }) => rule === 'code_block');
    expect(blocks).toMatchObject([{ start: 19, end: 25 }]);
  });

  test('each request has its own sentence', () => {
    expect(quotes('😀 Hello. Run `npm ci`. Nice day. Then run `npm test`.', 'terminal_command')).toEqual([
      'Run `npm ci`.',
      'Then run `npm test`.',
    ]);
  });
});
