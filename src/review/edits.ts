import { findMessage } from '../app/decisions/episodes.js';
import * as decide from '../app/decisions/index.js';
import { flaggedMessages } from '../app/decisions/list-findings.js';
import type { Edit } from '../model/decision.js';
import { InputError } from '../model/diagnostic.js';
import { anchorOf, textOf } from '../model/event.js';
import type { Desk, Lens } from './desk.js';
import { episodeAsSeen } from './episodes.js';
import { checkedReplies } from './findings.js';
import { Refusal } from './refusal.js';
import type { EditRequest, EditsRequest } from './requests.js';

/** Where a place in the text as shown lies in the stored text. One inside a stand-in moves to its `edge`. */
function storedOffset(text: string, shown: number, edge: 'start' | 'end', lens: Lens): number {
  let shift = 0;
  for (const withheld of lens.withheldIn(text)) {
    const { start, end, standIn } = withheld;
    if (shown + shift <= start) break;
    if (shown + shift < start + standIn.length) return withheld[edge];
    shift += end - start - standIn.length;
  }
  return shown + shift;
}

function toEdits(desk: Desk, request: EditRequest): Edit | Edit[] {
  const episode = episodeAsSeen(desk, request.run);
  const [run, cut, { lens }] = [episode.id, desk.cutAround(episode), desk];
  switch (request.type) {
    case 'confirm':
      return decide.confirmRun(cut, run);
    case 'relabel':
      return request.task === null ? decide.dropRun(cut, run) : decide.relabelRun(cut, run, request.task);
    case 'split':
      // The page has not asked for the task of the second part, so that part waits for a look.
      return decide
        .splitRun(cut, run, request.message)
        .map((edit) => (edit.type === 'split_run' ? { ...edit, unconfirmed: true } : edit));
    case 'merge':
      return decide.mergeRuns(cut, run, episodeAsSeen(desk, request.into).id);
    case 'exclude':
      return decide.excludeRun(cut, run, request.reason);
    case 'include':
      return decide.includeRun(cut, run);
    case 'confirm_finding':
    case 'dismiss_finding': {
      const { message, rule, state } = request;
      const now = flaggedMessages(cut).find(
        (each) => each.episode.id === run && each.message === message && each.rule === rule,
      );
      if (now?.state !== state) throw new Refusal('stale');
      const name = { run, message, rule };
      return request.type === 'confirm_finding'
        ? decide.confirmFinding(cut, name)
        : decide.dismissFinding(cut, name, request.reason);
    }
    case 'add_finding': {
      const text = textOf(findMessage(episode, request.message));
      const near = storedOffset(text, request.start, 'start', lens);
      const quote = text.slice(near, storedOffset(text, request.end, 'end', lens));
      return decide.addFinding(cut, { ...request, run }, quote, null, near);
    }
    case 'check_reply': {
      const reply = findMessage(episode, request.message);
      if (checkedReplies(cut).has(reply)) throw new Refusal('stale');
      return { type: 'check_reply', anchor: anchorOf(reply) };
    }
  }
}

/** Returns the number of the action. */
export function saveEdits(desk: Desk, { id, rater, edits: requests }: EditsRequest): number {
  const repeated = desk.actions.find(({ uid }) => uid === id);
  if (repeated) return repeated.number;
  const edits = requests.flatMap((request) => {
    try {
      return toEdits(desk, request);
    } catch (error) {
      // Its words are English, and are about commands.
      throw error instanceof InputError ? new Refusal(request.type === 'split' ? 'split' : 'impossible') : error;
    }
  });
  return desk.folder.record(rater, { edits }, { uid: id });
}
