import { fchmodSync, fstatSync } from 'node:fs';
import { Command } from 'commander';
import { packageVersion } from '../io/package-root.js';
import { registerAnalysis } from './commands/analyze.js';
import { registerAudit } from './commands/audit.js';
import { registerDiscover } from './commands/discover.js';
import { registerFindings } from './commands/findings.js';
import { registerForget } from './commands/forget.js';
import { registerHistory } from './commands/history.js';
import { registerImport } from './commands/import.js';
import { registerJudge } from './commands/judge.js';
import { registerPlanning } from './commands/plan.js';
import { registerRatings } from './commands/ratings.js';
import { registerRecording } from './commands/recording.js';
import { registerReporting } from './commands/report.js';
import { registerRuns } from './commands/runs.js';
import { registerScan } from './commands/scan.js';
import { examples } from './options.js';

// These only declare the commands. An action imports the work, so that --help starts at once.
const COMMANDS: readonly ((program: Command) => void)[] = [
  registerAnalysis,
  registerAudit,
  registerScan,
  registerDiscover,
  registerPlanning,
  registerRecording,
  registerImport,
  registerRuns,
  registerFindings,
  registerRatings,
  registerJudge,
  registerHistory,
  registerReporting,
  registerForget,
];

const QUOTING = ['analyze', 'audit', 'discover', 'runs', 'findings', 'judge', 'history', 'report', 'export'];

/** A shell makes the file of `passcube export > FILE` readable by every account. */
function keepOutputPrivate(): void {
  try {
    const stats = fstatSync(1);
    if (stats.isFile() && stats.size === 0) fchmodSync(1, stats.mode & 0o700);
  } catch {
    // The file is somebody else's, or its file system has no modes.
  }
}

export function createProgram(): Command {
  const program = new Command('passcube')
    .description('pass^k reports and persona audits from the logs of AI agents')
    .version(packageVersion())
    .exitOverride()
    .addHelpText('after', examples('demo', 'analyze ~/.hermes ~/.openclaw'));
  program.hook('preAction', (_, command) => {
    const names = [command.name(), command.parent?.name()];
    if (QUOTING.some((name) => names.includes(name))) keepOutputPrivate();
  });
  for (const register of COMMANDS) register(program);
  return program;
}
