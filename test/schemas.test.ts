import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { schemaFiles } from '../scripts/schemas.js';
import { fixture, ROOT } from './support/files.js';
import { studyFolder } from './support/study.js';

const read = (...parts) => readFileSync(join(...parts), 'utf8');

function problems(schemaPath, data) {
  const validate = new Ajv({ strict: false, logger: false, code: { optimize: false } }).compile(
    JSON.parse(read(schemaPath)),
  );
  return [data].flat().flatMap((each) => (validate(each) ? [] : validate.errors));
}

test('schemas/ is up to date (if not, run: npm run schemas)', () => {
  for (const [name, content] of schemaFiles()) expect(read(ROOT, 'schemas', name) === content, name).toBe(true);
});

test('each file that init writes points an editor to a schema that takes it, and refuses a misspelt key', async () => {
  const study = studyFolder();
  await study.ok('init', 'new');
  for (const name of ['study.yaml', 'rubrics/default.yaml', 'rubrics/policy.yaml']) {
    const path = join(study.cwd, 'new', name);
    const schema = join(dirname(path), /\$schema=(.*)/.exec(read(path))[1]);
    expect(problems(schema, parse(read(path)))).toEqual([]);
    expect(problems(schema, { ...parse(read(path)), verison: 2 })).not.toEqual([]);
  }
});

test('exported events and a report fit their schemas', async () => {
  const study = studyFolder();
  await study.ok('import', join(ROOT, 'sample-logs'), fixture('marked-study'));
  const [hookLog, report] = ['hook-log', 'report'].map((name) => join(ROOT, 'schemas', `${name}.schema.json`));
  const events = await study.events();
  expect(problems(hookLog, events)).toEqual([]);
  expect(problems(hookLog, { ...events[0], event: 'tool_call' })).not.toEqual([]);
  expect(problems(report, await study.json('report'))).toEqual([]);
});
