import type { PlanChange } from '../../analysis/types.js';
import { InputError } from '../../model/diagnostic.js';
import { DEFAULT_PERSON } from '../../model/rating.js';
import { maskerOf } from '../../privacy/index.js';
import type { Study } from '../../study/study.js';
import { digestsOf, type Lock, planOf, readLock, spelledOut, toBeLocked, writeLock } from './lock-file.js';
import { changesBetween } from './plan-changes.js';
import { loadFolderStudy, withStudyFolder } from './study-folder.js';
import { hasDatabase } from './study-paths.js';

export interface LockReceipt {
  did: 'locked' | 'amended' | 'nothing';
  at: string;
  /** Those that the reason was recorded for. */
  changes: PlanChange[];
}

export function changesSince(lock: Lock, study: Study): PlanChange[] {
  const plan = planOf(lock);
  // A withdrawal is no change of the plan, and the report does not say whose it was.
  const remaining = <Listing extends Pick<Study, 'participants'>>(listing: Listing): Listing => ({
    ...listing,
    participants: listing.participants.filter(({ id }) => !study.withdrawn.includes(id)),
  });
  // Both are masked as of today, or a name that has been learnt since would look like a change.
  const locked = spelledOut({ ...remaining(plan), tasks: plan.tasks?.map(maskerOf(study).maskTask) });
  return changesBetween(locked, toBeLocked(remaining(study)));
}

export const explains = ({ changes }: Lock['amendments'][number], { key, now }: PlanChange): boolean =>
  changes[key] === JSON.stringify(now);

function lockOrAmend(study: Study, held: Pick<Lock, 'logs' | 'ratings'>, by: string, reason?: string): LockReceipt {
  const [lock, at] = [readLock(study), new Date().toISOString()];
  if (!lock) {
    const earlierRubrics = study.earlierRubrics.map(({ version }) => version);
    writeLock(study, {
      by,
      at,
      ...held,
      digests: digestsOf(study),
      earlierRubrics,
      amendments: [],
      plan: toBeLocked(study),
    });
    return { did: 'locked', at, changes: [] };
  }
  const changes = changesSince(lock, study).filter((change) => !lock.amendments.some((each) => explains(each, change)));
  if (changes.length === 0) return { did: 'nothing', at: lock.at, changes };
  if (!reason?.trim()) {
    const keys = changes.map(({ key }) => key).join(', ');
    throw new InputError(
      `The plan is locked, and a lock is never replaced. Changed since: ${keys}. To put the reason in the report: passcube lock --reason TEXT`,
    );
  }
  const amendment = {
    by,
    at,
    reason: maskerOf(study).maskText(reason.trim()),
    changes: Object.fromEntries(changes.map(({ key, now }) => [key, JSON.stringify(now)])),
  };
  writeLock(study, { ...lock, amendments: [...lock.amendments, amendment] });
  return { did: 'amended', at: lock.at, changes };
}

/** Records the study, rubric and policy as they stand; in a study that is locked, why they have changed. */
export async function lockStudy(
  folder: string,
  { by = DEFAULT_PERSON, reason }: { by?: string; reason?: string } = {},
): Promise<LockReceipt> {
  if (!hasDatabase(folder)) return lockOrAmend(loadFolderStudy(folder), { logs: 0, ratings: 0 }, by, reason);
  return withStudyFolder(folder, ({ study, store }) => {
    const held = { logs: store.files.all().length, ratings: store.history.current().ratings.length };
    return lockOrAmend(study, held, by, reason);
  });
}

/** The earlier lock stands, so that locking a restored study again hides no change. */
export function restoreLock(study: Study, restored: Lock): void {
  const own = readLock(study) ?? restored;
  const amendments = new Map([...restored.amendments, ...own.amendments].map((each) => [each.at, each]));
  writeLock(study, { ...(restored.at < own.at ? restored : own), amendments: [...amendments.values()] });
}
