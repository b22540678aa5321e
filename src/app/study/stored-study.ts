import { ownId } from '../../model/anchors.js';
import type { Diagnostic } from '../../model/diagnostic.js';
import { type Gap, gapsOf } from '../../model/forget-rule.js';
import { groupBy } from '../../model/group.js';
import { type Keep, keyOf } from '../../store/cache.js';
import type { OwnEvents } from '../../store/event-table.js';
import type { StoredFile } from '../../store/file-table.js';
import { everyone, ownedBy, participantOf } from '../../study/participants.js';
import type { Study } from '../../study/study.js';
import { bestCopies } from '../logs/best-copies.js';
import { unmetWordWarnings, wordsNeverMet } from '../logs/mask-words.js';
import { storedMarks } from '../logs/only-hers.js';
import { type Given, partByPerson, requireListed } from '../people.js';
import {
  type CutStudy,
  cutStudy,
  joinStudy,
  type Observations,
  type ScoredStudy,
  scoreStudy,
  settingsOf,
  withMaskedTasks,
} from '../pipeline.js';
import type { Reportable } from '../reports/reporting.js';
import { type KeyedLogs, readHers, StoredPerson, withKey } from './stored-person.js';
import { type StudyFolder, withStudyFolder } from './study-folder.js';

/** 0.1.0 counted what it could not read of a file, and did not mark the warnings. */
const problemsOf = ({ reading }: StoredFile): Diagnostic[] =>
  (reading?.diagnostics ?? []).map((each) =>
    reading?.unreadable && !each.code ? { ...each, lostOf: reading.contents.map(({ tool }) => tool) } : each,
  );

/** The logs of a stored study as they stood when it was opened. Nobody's are parsed until they are needed. */
export class StoredStudy {
  readonly study: Study;
  private readonly gaps: Gap[];
  private readonly files: Pick<Observations, 'inputs' | 'diagnostics'>;
  private readonly logs: Map<string | null, KeyedLogs>;

  static async open(folder: StudyFolder): Promise<StoredStudy> {
    // First, so that it knows of any change from here on.
    const keep = folder.store.keeper();
    return new StoredStudy(folder, await folder.store.events.byOwner(), keep);
  }

  private constructor(
    { study, store }: StudyFolder,
    events: readonly OwnEvents[],
    private readonly keep: Keep,
  ) {
    const [files, byPerson] = [store.files.all(), groupBy(events, (own) => participantOf(study, own))];
    this.study = withMaskedTasks(study);
    this.gaps = gapsOf(store.forgetRules());
    this.files = {
      inputs: files.map(({ id: _id, reading: _reading, ...input }) => input),
      diagnostics: [...bestCopies(files).flatMap(problemsOf), ...unmetWordWarnings(study, wordsNeverMet(store, study))],
    };
    const logsOf = (id: string | null): KeyedLogs =>
      withKey({
        id,
        study: settingsOf(this.study, id),
        stored: byPerson.get(id) ?? [],
        marks: storedMarks(store, ownedBy(study, id)),
        asked: store.setting(ownId('senders', ownedBy(study, id))) !== null,
      });
    this.logs = new Map([...new Set([...everyone(study), ...byPerson.keys()])].map((id) => [id, logsOf(id)]));
  }

  private filesWith(
    people: readonly Pick<Observations, 'diagnostics'>[],
  ): Pick<Observations, 'inputs' | 'diagnostics'> {
    return { ...this.files, diagnostics: [...people, this.files].flatMap(({ diagnostics }) => diagnostics) };
  }

  /** Parses everyone's events. */
  observations(): Observations {
    const people = [...this.logs.values()].map(readHers);
    return { ...this.filesWith(people), events: people.flatMap(({ events }) => events), gaps: this.gaps };
  }

  /** Of `earlier`, which this study gave, those stay for whom nothing has changed. */
  people(given: Given, earlier: readonly StoredPerson[] = []): StoredPerson[] {
    requireListed(this.study, this.logs.keys());
    return partByPerson(this.study, { ...given, events: [], gaps: this.gaps }).map(({ id, person }, place) =>
      earlier[place]?.restsOn(person)
        ? earlier[place]
        : new StoredPerson(this.logs.get(id) as KeyedLogs, person, this.keep),
    );
  }

  cut(people: readonly StoredPerson[]): CutStudy {
    const cuts = people.map((her) => her.cut);
    return joinStudy(this.study, this.filesWith(cuts), cuts);
  }

  assess(people: readonly StoredPerson[]): ScoredStudy {
    const results = people.map(({ cut, scores }) => ({ ...cut, result: { ...cut.result, ...scores } }));
    return joinStudy(this.study, this.filesWith(results), results);
  }

  /**
   * What `view` makes of the whole study, which is then loaded only if anything has changed.
   * It may rest on nothing but its argument, and each name goes with one view.
   */
  overview<View>(name: string, given: Given, view: (scored: ScoredStudy) => View): View {
    const people = this.people(given);
    const keys = people.map((her) => her.keys);
    return this.keep(name, keyOf(this.study, this.files, keys), () => view(this.assess(people)));
  }
}

/** The stored study with every decision in force. */
export async function cutStored(folder: StudyFolder): Promise<CutStudy> {
  const stored = await StoredStudy.open(folder);
  return stored.cut(stored.people(folder.store.history.current()));
}

/** The stored study with every decision and rating in force. */
export async function assessStored(folder: StudyFolder): Promise<Reportable> {
  const [stored, given] = [await StoredStudy.open(folder), folder.store.history.current()];
  const under: Reportable['under'] = (plan) =>
    scoreStudy(cutStudy(plan, stored.observations(), given.decisions), given.ratings);
  return { ...stored.assess(stored.people(given)), under };
}

export const assessFolder = (path: string): Promise<ScoredStudy> => withStudyFolder(path, assessStored);
