import { holderFinder, ownId } from '../model/anchors.js';
import { anchorOf, compareEvents, type Event } from '../model/event.js';
import { groupBy } from '../model/group.js';
import { isStudyRun, type Run } from '../model/run.js';
import { countOf, ratio } from '../stats/numbers.js';
import { weekOf } from '../study/calendar.js';
import { type Assessment, calendarOf } from './assessment.js';
import { cellKey, countedIn, type Layout } from './layout.js';
import { type Access, accessesIn, isLoadedUnseen } from './memory-calls.js';
import { startOfText, timeOf } from './messages.js';
import type { Learning, ReportRun } from './types.js';

interface Touch extends Access {
  event: Event;
  run: Run | undefined;
}

function touchesOf({ conversations, runs }: Assessment): Touch[] {
  const found: (Access & { event: Event; origin: Event })[] = [];
  for (const { events } of conversations) {
    let lastMessage: Event | undefined;
    for (const event of events) {
      if (event.type === 'user_message' && !event.background) lastMessage = event;
      if (event.type !== 'tool_call') continue;
      // Background work reviews what came just before it.
      const origin = (event.background && lastMessage) || event;
      for (const access of accessesIn(event)) found.push({ ...access, event, origin });
    }
  }
  const runOf = holderFinder(runs);
  return found
    .map(({ origin, ...touch }) => ({ ...touch, run: runOf(anchorOf(origin)) }))
    .sort((a, b) => compareEvents(a.event, b.event));
}

const STANDARD_NAME = /^(?:memory|user|MEMORY\.md|USER\.md|memory\/[\d-]+\.md)$/;

const isInStudy = ({ run }: Touch): boolean => run !== undefined && isStudyRun(run);

/** An agent writes down, and names its skills after, what she told it: outside the study's runs that is private. */
function withoutPrivateWords(touches: readonly Touch[]): Touch[] {
  const shown = new Set(touches.filter(isInStudy).map(({ name }) => name));
  const hidden = new Set(
    touches.map(({ name }) => name).filter((name) => !shown.has(name) && !STANDARD_NAME.test(name)),
  );
  const numbers = new Map([...hidden].map((name, index) => [name, `#${index + 1}`]));
  return touches.map((touch) =>
    isInStudy(touch) ? touch : { ...touch, name: numbers.get(touch.name) ?? touch.name, text: null },
  );
}

function itemsOf(touches: readonly Touch[]): Learning['items'] {
  const byItem = groupBy(touches, ({ event, kind, name }) => `${event.tool}\n${kind}\n${ownId(name, event)}`);
  return [...byItem.values()].flatMap((own) => {
    const writes = own.filter(({ action }) => action !== null);
    const [first] = writes;
    if (!first) return [];
    // Reading it back at once, or in a review, is upkeep rather than use.
    const uses = own
      .slice(own.indexOf(first))
      .filter(({ action, event, run }) => action === null && !event.background && !(run && run === first.run));
    return {
      tool: first.event.tool,
      kind: first.kind,
      name: first.name,
      writes: writes.length,
      tasks: [...new Set(writes.flatMap(({ run }) => run?.task ?? []))],
      laterUses: isLoadedUnseen(first) ? null : uses.length,
      usedIn: [...new Set(uses.flatMap(({ run }) => run?.id ?? []))],
    };
  });
}

/** An excluded attempt, or one before the study began, is practice too. */
function firstAttempts({ runs }: Layout): Set<ReportRun> {
  const inOrder = runs.toSorted((a, b) => (a.run.startedAt ?? 0) - (b.run.startedAt ?? 0));
  const byTask = groupBy(inOrder, ({ row }) => cellKey(row.tool, row.task, null, row.participant));
  return new Set([...byTask.values()].flatMap(([first]) => first?.row ?? []));
}

function successRate(rows: readonly ReportRun[]): Learning['practice'][number]['firstSeen'] {
  const successes = countOf(rows, ({ success }) => success === true);
  return { runs: rows.length, successes, rate: ratio(successes, rows.length) };
}

function practiceOf(layout: Layout, writes: Learning['writes']): Learning['practice'] {
  const first = firstAttempts(layout);
  const inWeeks = writes.filter(({ week }) => week !== null);
  const weekly = groupBy(inWeeks, ({ tool, week }) => cellKey(tool, '', week));
  return layout.periods
    .filter(({ tool }) => !layout.benchmarkTools.has(tool))
    .map(({ tool, week, cells }) => {
      const rows = countedIn(cells);
      const own = week === null ? inWeeks.filter((write) => write.tool === tool) : weekly.get(cellKey(tool, '', week));
      return {
        tool,
        week,
        memoryWrites: countOf(own ?? [], ({ kind }) => kind === 'memory'),
        skillWrites: countOf(own ?? [], ({ kind }) => kind === 'skill'),
        firstSeen: successRate(rows.filter((row) => first.has(row))),
        practised: successRate(rows.filter((row) => !first.has(row))),
      };
    });
}

export function learningOf(assessment: Assessment, layout: Layout): Learning {
  const touches = withoutPrivateWords(touchesOf(assessment));
  const writes = touches.flatMap(({ event, run, kind, name, action, text }) => {
    if (action === null) return [];
    const calendar = calendarOf(assessment, event);
    return {
      tool: event.tool,
      at: timeOf(event, calendar.timezone),
      week: run ? run.week : weekOf(event.time, calendar),
      kind,
      name,
      action,
      background: event.background === true,
      run: run?.id ?? null,
      task: run?.task ?? null,
      source: event.source,
      excerpt: text === null ? null : startOfText(text),
    };
  });
  return { writes, items: itemsOf(touches), practice: practiceOf(layout, writes) };
}
