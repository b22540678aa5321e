import { basename, dirname } from 'node:path';
import { namedRivals } from '../../analysis/h2.js';
import { attemptsIn, layOut } from '../../analysis/layout.js';
import { InputError } from '../../model/diagnostic.js';
import { sumOf } from '../../stats/numbers.js';
import { peopleNeeded } from '../../stats/people-power.js';
import { planRuns, type RunPlan } from '../../stats/power.js';
import { STUDY_FILE, type Study } from '../../study/study.js';
import { plannedIn } from '../../study/study-file.js';
import { chooseStudy } from './load-study.js';
import { assessFolder } from './stored-study.js';
import { hasDatabase } from './study-paths.js';

export interface PlanOptions {
  study?: string;
  /** Pairs of assumed chances that one run succeeds. */
  rates?: [number, number][];
  tasks?: number;
  /** Per task and tool, in the week compared. */
  runs?: number;
  k?: number;
  power?: number;
  /** How far a person's own rates may lie from the tools'. */
  spread?: number;
}

export interface PlanScenario extends RunPlan {
  rateA: number;
  rateB: number;
  /** Beyond those already done; null before a study, or where no number is enough. */
  runsStillNeeded: number | null;
  /** For the comparison across people, each with this design. Null where no number up to 50 is enough. */
  people: number | null;
}

export interface Plan {
  studyFile: string | null;
  tasks: number;
  runs: number;
  k: number;
  targetPower: number;
  spread: number;
  /** The runs of the routine tasks that the two tools have done in the week compared. Null before the first import. */
  progress: { week: number; done: number; fewestInCell: number } | null;
  scenarios: PlanScenario[];
}

// Scenarios, never the gap seen so far: that is mostly noise, and planning by it inflates false positives.
const USUAL_RATES: [number, number][] = [
  [0.95, 0.5],
  [0.9, 0.6],
  [0.9, 0.7],
  [0.9, 0.8],
];
const USUAL_POWER = 0.8;
const USUAL_SPREAD = 0.2;

/** H2's second week, or the only one. */
const weekCompared = ({ h2, weeks = Infinity }: Study): number => Math.min(h2.weeks[1], weeks);

/** For each task, how many runs each of the two tools has. The runs of several people are no one sample. */
async function runsDone(study: Study, tasks: readonly string[]): Promise<{ week: number; cells: number[] } | null> {
  if (
    study.participants.length > 1 ||
    study.file === null ||
    basename(study.file) !== STUDY_FILE ||
    !hasDatabase(dirname(study.file))
  )
    return null;
  const layout = layOut(await assessFolder(dirname(study.file)));
  const week = weekCompared(study);
  const { a, b } = namedRivals(layout);
  const done = (tool: string | undefined, task: string): number =>
    sumOf(layout.cells, (cell) =>
      cell.tool === tool && cell.task === task && cell.week === week ? attemptsIn(cell).length : 0,
    );
  return { week, cells: tasks.flatMap((task) => [done(a, task), done(b, task)]) };
}

export async function planStudy(options: PlanOptions): Promise<Plan> {
  const study = chooseStudy(options.study);
  const { k = study.k, power: targetPower = USUAL_POWER, rates = USUAL_RATES, spread = USUAL_SPREAD } = options;
  // A task with fewer than k runs has no pass^k, and stays out of the test.
  const routine = study.tasks.filter((task) => plannedIn(task, weekCompared(study)) >= Math.min(k, study.k));
  if (routine.length === 0 && options.tasks === undefined) {
    const problem = `No task is repeated ${k} times a week, so none has a pass^${k}. Raise "repeats", or give --tasks.`;
    throw new InputError(problem, study.file);
  }
  const tasks = options.tasks ?? routine.length;
  const planned = routine.reduce((fewest, { repeats }) => Math.min(fewest, repeats), routine[0]?.repeats ?? k);
  const runs = options.runs ?? Math.max(k, planned);
  if (runs > 0 && runs < k) {
    throw new InputError(`${runs} runs of a task give no pass^${k}. Give --runs ${k} or more, or lower --k.`);
  }
  const soFar =
    tasks === routine.length
      ? await runsDone(
          study,
          routine.map(({ id }) => id),
        )
      : null;
  return {
    studyFile: study.file,
    tasks,
    runs,
    k,
    targetPower,
    spread,
    progress: soFar && {
      week: soFar.week,
      done: sumOf(soFar.cells, Number),
      fewestInCell: soFar.cells.reduce((fewest, done) => Math.min(fewest, done)),
    },
    scenarios: rates.map(([rateA, rateB]) => {
      const plan = planRuns({ rateA, rateB, tasks, currentRuns: runs, k, targetPower });
      const needed = plan.runsPerTask;
      const runsStillNeeded =
        soFar && needed !== null ? sumOf(soFar.cells, (done) => Math.max(0, needed - done)) : null;
      const people = peopleNeeded({ rateA, rateB, spread, cells: tasks, runs, k }, targetPower);
      return { rateA, rateB, ...plan, runsStillNeeded, people };
    }),
  };
}
