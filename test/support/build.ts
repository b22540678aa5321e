import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';

/** Where the tests' imports of src/ lead. Node runs these much faster than Vitest runs what it has transformed. */
export const COMPILED = '.test-build';

async function compileSources() {
  rmSync(COMPILED, { recursive: true, force: true });
  await build({
    entryPoints: ['src/**/*.ts'],
    outbase: 'src',
    outdir: COMPILED,
    bundle: true,
    splitting: true,
    packages: 'external',
    format: 'esm',
    platform: 'node',
    target: 'node20',
    charset: 'utf8',
    loader: { '.css': 'text' },
    sourcemap: true,
    logLevel: 'error',
  });
}

/** In memory, SQLite's commits wait for no disk. A container's is often too small, or runs no program. */
function quickestFolder() {
  const mounts = existsSync('/proc/mounts') ? readFileSync('/proc/mounts', 'utf8') : '';
  if (process.env.TMPDIR || !/ \/dev\/shm tmpfs rw(?!\S*noexec)/.test(mounts)) return tmpdir();
  const { bavail, bsize } = statfsSync('/dev/shm');
  return bavail * bsize > 2 ** 31 ? '/dev/shm' : tmpdir();
}

export default async function setup(project) {
  const compiling = compileSources();
  // Tests run the built command, as users do.
  execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
  await compiling;
  const scratchRoot = mkdtempSync(join(quickestFolder(), 'passcube-test-'));
  project.provide('scratchRoot', scratchRoot);
  return () => rmSync(scratchRoot, { recursive: true, force: true });
}
