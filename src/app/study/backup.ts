import { InputError } from '../../model/diagnostic.js';
import type { Anchor, Owned } from '../../model/event.js';
import { maskerOf } from '../../privacy/index.js';
import { maskChanges } from '../../privacy/mask-changes.js';
import { ownedBy } from '../../study/participants.js';
import type { Study } from '../../study/study.js';
import { applyForgetRules } from '../forgetting/forget.js';
import { BACKUP_FORMAT, BACKUP_VERSION, type Backup, readBackup } from './backup-file.js';
import { restoreLock } from './lock.js';
import { readLock } from './lock-file.js';
import { settleFounder } from './roll.js';
import { keptRubrics, restoreRubrics, rubricsBehind } from './rubric-history.js';
import { withStudyFolder } from './study-folder.js';

/** All that the logs cannot give again: ratings, decisions, rubrics, the lock, the draw, what must stay forgotten. */
export function exportBackup(path: string): Promise<string> {
  return withStudyFolder(path, ({ store, study }) => {
    const plan = { rubrics: keptRubrics(store, study.rubric), lock: readLock(study), draw: study.draw };
    const founder = study.participants.length > 0 ? study.founder : undefined;
    const actions = store.history.actions().map(({ number: _, ...action }) => action);
    return JSON.stringify(
      { format: BACKUP_FORMAT, version: BACKUP_VERSION, actions, forgotten: store.forgetRules(), founder, ...plan },
      null,
      2,
    );
  });
}

/** The backup as this study names its participants: only one of the two may have begun with a single person. */
function inStudy(backup: Backup, study: Study, file: string): Backup {
  const [first] = study.participants;
  if (!first) {
    if (backup.founder === undefined) return backup;
    throw new InputError('This backup is of a study with participants. List them in study.yaml first.', file);
  }
  const founder = backup.founder ?? study.founder ?? first.id;
  const here = <Item extends Owned>({ participant, ...item }: Item): Item =>
    ({ ...item, ...ownedBy(study, participant ?? founder) }) as Item;
  const anchored = <Item extends { anchor: Anchor }>(item: Item): Item => ({ ...item, anchor: here(item.anchor) });
  return {
    ...backup,
    actions: backup.actions.map((action) => ({
      ...action,
      ratings: action.ratings.map(anchored),
      edits: action.edits.map((edit) =>
        anchored(edit.type === 'merge_run' ? { ...edit, into: here(edit.into) } : edit),
      ),
    })),
    draw: backup.draw && { ...backup.draw, cells: backup.draw.cells.map(here) },
    forgotten: backup.forgotten.map((rule) => ({ ...here(rule), gaps: rule.gaps?.map(anchored) })),
  };
}

/** Adds a backup's actions to the study's own. Restoring one twice changes nothing. */
export function restoreBackup(path: string, file: string): Promise<{ restored: number; known: number }> {
  const written = readBackup(file);
  return withStudyFolder(
    path,
    async ({ store, study }) => {
      const { maskText } = maskerOf(study);
      // A study that is rebuilt from nothing keeps its run ids.
      if (store.isEmpty() && written.founder) study.founder = written.founder;
      const backup = inStudy(written, study, file);
      const restored = await store.atomically(async () => {
        settleFounder(study, store);
        const added = backup.actions.filter((action) =>
          store.history.restore({ ...action, ...maskChanges(action, maskText) }),
        );
        const ratings = backup.actions.flatMap((action) => (action.undone ? [] : action.ratings));
        restoreRubrics(store, backup.rubrics ?? rubricsBehind(ratings, study.rubric));
        // A sample is drawn once: the earlier stands.
        if (backup.draw && !(study.draw && study.draw.at <= backup.draw.at)) store.saveList('draw', [backup.draw]);
        // The study's own rules too: an older backup may quote what has been forgotten since.
        await applyForgetRules(store, [...store.forgetRules(), ...backup.forgotten]);
        return added.length;
      });
      if (backup.lock) restoreLock(study, backup.lock);
      if (store.forgetRules().length > 0) store.scrub();
      return { restored, known: backup.actions.length - restored };
    },
    { create: true },
  );
}
