import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';

// Read on loading, so that a mistyped flag is refused before the fit.
const { values: flags } = parseArgs({ options: { check: { type: 'boolean' } } });

/** With `--check` it writes nothing, and fails if the file is not what the fit gives. */
export function writeWeights(file: string, weights: object, script: string): void {
  const text = `${JSON.stringify(weights, null, 2)}\n`;
  if (!flags.check) writeFileSync(file, text);
  else if (readFileSync(file, 'utf8') !== text) {
    console.error(`${file} is not what the fit gives. Run: npm run ${script}`);
    process.exitCode = 1;
  }
}
