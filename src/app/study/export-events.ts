import { chunk } from 'simple-statistics';
import { mergeEvents } from '../../merge/index.js';
import { compareEvents, compareText } from '../../model/event.js';
import { groupBy } from '../../model/group.js';
import { toHookLine } from '../../sources/hook-log/write.js';
import { participantOf, signedBy } from '../../study/participants.js';
import { StoredStudy } from './stored-study.js';
import { withStudyFolder } from './study-folder.js';

const EVENTS_PER_PART = 500;

/** Every stored event, once, as a hook log in parts of whole lines. */
export async function* exportEvents(folder: string): AsyncGenerator<string> {
  const events = await withStudyFolder(folder, async (opened) => {
    const stored = await StoredStudy.open(opened);
    const people = groupBy(stored.observations().events, (event) => participantOf(opened.study, event));
    return [...people]
      .sort(([a], [b]) => compareText(a ?? '', b ?? ''))
      .flatMap(([id, hers]) => mergeEvents(hers).flatMap((conversation) => signedBy(id, conversation.events)))
      .sort(compareEvents);
  });
  for (const part of chunk(events, EVENTS_PER_PART)) yield part.map(toHookLine).join('\n');
}
