import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { COMPILED } from './test/support/build.js';

const suite = (name, include, testTimeout, options = {}) => ({
  resolve: { alias: [{ find: /^(?:\.\.\/)+src(?=\/.*\.js$)/, replacement: join(import.meta.dirname, COMPILED) }] },
  test: {
    name,
    include,
    testTimeout,
    hookTimeout: testTimeout,
    setupFiles: ['test/support/seed.ts'],
    // Node loads the builds as they stand.
    server: { deps: { external: [/\/dist\/(?:cli|chunks)\//, new RegExp(`/${COMPILED}/`)] } },
    ...options,
  },
});

/** These are about real processes: servers, signals, locks, the plugins and the shell. Starting them takes most of their time. */
const PROCESSES = [
  'test/manual.test.ts',
  'test/judge/command.test.ts',
  'test/ratings/review.test.ts',
  'test/recording/{hooks-command,log-safety,*-plugin}.test.ts',
  'test/review/{address,server}.test.ts',
  'test/study-folder/durability.test.ts',
];

/** V8's defaults suit a program with cores to spare. These save a third of the tests' processor time. */
const V8_FLAGS = [
  // Collect garbage seldom, and keep what is compiled.
  '--min-semi-space-size=64',
  '--max-semi-space-size=64',
  '--initial-old-space-size=512',
  '--no-flush-bytecode',
  // Every core has a worker already, so helper threads only take time from them.
  '--single-threaded-gc',
  // Optimise less, and compile each pattern once.
  '--no-turbo-inlining',
  '--interrupt-budget=500000',
  '--no-regexp-tier-up',
];

// They come and go with Node's versions, and an unknown one would keep the workers from starting.
const known = execFileSync(process.execPath, ['--v8-options'], { encoding: 'utf8' });
const isKnown = (flag) => known.includes(`  ${flag.replace(/(?<=^--)no-|=.*/g, '')} (`);

// Loading and warming up the program anew for each file would take longer than the tests.
const SHARED_WORKERS = { isolate: false, execArgv: V8_FLAGS.filter(isKnown) };

export default defineConfig({
  test: {
    maxWorkers: '100%',
    // Removing the installs of `test:install` takes a while.
    teardownTimeout: 120_000,
    globalSetup: ['test/support/build.ts'],
    projects: [
      suite('core', ['test/**/*.test.ts'], 120_000, {
        exclude: ['test/browser/**', 'test/agents/**', 'test/install/**', ...PROCESSES],
        ...SHARED_WORKERS,
      }),
      suite('processes', PROCESSES, 120_000, SHARED_WORKERS),
      suite('browser', ['test/browser/**/*.test.ts'], 180_000),
      suite('agents', ['test/agents/**/*.test.ts'], 1_200_000),
      suite('install', ['test/install/**/*.test.ts'], 900_000),
    ],
  },
});
