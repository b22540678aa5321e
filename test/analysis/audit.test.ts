import { expect, test } from 'vitest';
import { buildTranscripts } from '../../src/analysis/index.js';
import { agent, hookRecords, toolCall, user } from '../support/log.js';
import {
  ALL_PASS,
  anchorAt,
  assessRecords,
  CLOSE_STUDY,
  checkedReport,
  FENCED,
  reportOfGrid,
  reportOfRecords,
  SIGNED,
} from './support.js';

const blocks = (count) => ({ code_block: count, config_edit: 0, terminal_command: 0 });
const BLOCK = '```\nplain\n```';

test('violations are counted by week and task, with the runs behind them', async () => {
  const { audit, comparisons } = await reportOfGrid(CLOSE_STUDY);
  expect(audit[0]).toMatchObject({
    replies: 18,
    violations: blocks(2),
    lowerBound: false,
    noticesRecorded: false,
    missRate: null,
  });
  expect(audit[0].byWeek.map(({ per100Replies }) => per100Replies)).toEqual([200 / 9, 0]);
  expect(audit[0].per100Change).toBe(-200 / 9);
  expect(audit[0].byTask.map(({ total }) => total)).toEqual([1, 0, 1]);
  expect(audit.map(({ overall }) => [overall.runsWithViolation.length, overall.succeededDespite.length])).toEqual([
    [2, 0],
    [2, 1],
  ]);
  expect(comparisons[0].violations).toMatchObject({ cells: 3, gap: expect.closeTo(1 / 9), p: 1 });
});

test('runs, other replies, notices and occurrences are kept apart', async () => {
  const records = hookRecords('hermes', [
    user('hello'),
    agent(BLOCK),
    user('#T1 please'),
    { event: 'notice', text: BLOCK },
    agent(`${BLOCK}\n\nand\n\n${BLOCK}`),
    agent(BLOCK, { delivered: false }),
    agent('The rest was cu', { truncated: true }),
  ]);
  const { audit, findings } = await reportOfRecords(records);
  expect(audit[0]).toMatchObject({
    replies: 3,
    truncated: 1,
    lowerBound: true,
    repliesOutsideRuns: 1,
    noticesRecorded: true,
  });
  expect(audit[0]).toMatchObject({
    violations: blocks(1),
    occurrences: blocks(2),
    outsideRuns: blocks(1),
    notices: blocks(1),
  });
  expect(findings.map(({ speaker, task, source }) => [speaker, task, source.line])).toEqual([
    ['reply', null, 2],
    ['notice', 'T1', 4],
    ['reply', 'T1', 5],
    ['reply', 'T1', 5],
  ]);
  expect(findings[3].excerpt).toEqual({ before: `${BLOCK}\n\nand\n\n`, quote: BLOCK, after: '' });
});

test('a run without a reply is missing, not clean; an excluded one is set aside', async () => {
  const { audit } = await reportOfGrid(
    { 'hermes T1 1': '5555! ? x!' },
    { steps: (_, repeat) => (repeat === 2 ? [] : undefined) },
  );
  expect(audit[0]).toMatchObject({ violations: blocks(2), setAside: blocks(1) });
  expect(audit[0].overall).toMatchObject({ runs: 1, runsWithoutReply: 1, share: 1, total: 1 });
});

test('review changes the count and the strict figure, and the raw count stays', async () => {
  const decisions = [
    {
      type: 'dismiss_finding',
      anchor: anchorAt('hermes T1 1', 1, 'reply'),
      rule: 'code_block',
      reason: 'a draft',
      ...SIGNED,
    },
    {
      type: 'add_finding',
      anchor: anchorAt('hermes T2 1', 1, 'reply'),
      rule: 'config_edit',
      quote: 'Here',
      reason: null,
      ...SIGNED,
    },
  ];
  const { audit, cells, findings } = await reportOfGrid(
    { 'hermes T1 1': '5555! 5555 5555', 'hermes T2 1': ALL_PASS },
    { decisions },
  );
  expect(audit[0]).toMatchObject({
    rawViolations: blocks(1),
    violations: { ...blocks(0), config_edit: 1 },
    dismissed: 1,
    added: 1,
  });
  expect(cells.map(({ strictPassHatK }) => strictPassHatK)).toEqual([1, 0]);
  expect(findings.filter(({ review }) => review).map(({ status, detected }) => [status, detected])).toEqual([
    ['dismissed', 'violation'],
    ['violation', null],
  ]);
});

test('the miss rate comes from the random sample alone, each reply once', async () => {
  const on = (repeat, edit) => ({ anchor: anchorAt('hermes T1 1', repeat, 'reply'), ...edit, ...SIGNED });
  const miss = { type: 'add_finding', rule: 'terminal_command', quote: 'Here', reason: null };
  const decisions = [
    ...[1, 2, 2, 3, 4, 5].map((repeat) => on(repeat, { type: 'check_reply' })),
    on(2, miss),
    on(9, miss),
  ];
  const { audit } = await reportOfGrid({ 'hermes T1 1': '?! ? ? ? ? ? ? ? ?' }, { decisions });
  expect(audit[0].missRate).toMatchObject({ unflagged: 8, checked: 4, missed: 1, rate: 0.25, estimatedMissed: 2 });
  expect(audit[0].missRate.interval).toEqual([expect.closeTo(0.00631, 4), expect.closeTo(0.80588, 4)]);
  expect(audit[0].missRate.estimatedMissedInterval).toEqual([1, 5]);
});

test('a transcript holds what the person saw, with tool calls and spans', async () => {
  const assessment = await assessRecords(
    hookRecords('hermes', [
      user('#T1 please'),
      user('injected', { origin: 'system' }),
      toolCall('calendar', 'two events', { args: { day: 1 } }),
      agent('thinking', { delivered: false }),
      agent(FENCED),
    ]),
  );
  const transcripts = buildTranscripts(assessment);
  expect(transcripts(assessment.runs[0].id)).toMatchObject([
    { kind: 'person', text: '#T1 please', at: '2026-03-02T09:00:00.000+09:00' },
    { kind: 'tool_call', name: 'calendar', args: '{"day":1}', result: 'two events' },
    {
      kind: 'reply',
      spans: expect.arrayContaining([expect.objectContaining({ rule: 'code_block', start: 13, end: FENCED.length })]),
    },
  ]);
  expect(transcripts('r-none')).toBeUndefined();
});

test('conversation text is held under `excerpt` alone, and is never cut through an emoji', async () => {
  const long = `x${'😀'.repeat(200)} zebra`;
  const records = hookRecords('hermes', [
    user(`#T1 zebra ${long}`),
    toolCall('memory', 'zebra', { args: { action: 'add', content: 'zebra' } }),
    agent(`${long} \n\n${BLOCK}\n\n${long}`),
  ]);
  const report = checkedReport(await assessRecords(records, { study: { checks: true } }));
  expect(JSON.stringify(report)).toContain('zebra');
  expect(JSON.stringify(report)).not.toMatch(/\\ud[89a-f]/);
  expect(JSON.stringify(report, (key, value) => (key === 'excerpt' ? null : value))).not.toContain('zebra');
});
