import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { RunView, TimelineItem } from '../views.js';
import { useAnswer, useChosen, usePage } from './context.js';
import { Button, Form, ReasonForm } from './controls.js';
import { Conversation } from './conversation.js';
import { UncountedText } from './notices.js';
import { PickList } from './pick-list.js';
import { RunReplies } from './selectable-reply.js';

// What changes a figure comes first: runs that nobody has confirmed, and leftovers that may be owed runs.
const URGENCY: Record<TimelineItem['state'], number> = {
  unconfirmed: 0,
  possible_run: 0,
  leftover: 1,
  settled: 2,
  excluded: 2,
};

const isOpen = ({ state }: TimelineItem): boolean => URGENCY[state] < URGENCY.settled;

const sureness = ({ possibleRun, confidence }: TimelineItem): number =>
  possibleRun ? 1 - possibleRun.probability : (confidence ?? 0);

const ORDERS = {
  confidence: (a: TimelineItem, b: TimelineItem) =>
    URGENCY[a.state] - URGENCY[b.state] || (isOpen(a) ? sureness(a) - sureness(b) : 0),
  // The server sends them oldest first, and sorting is stable.
  time: (a: TimelineItem, b: TimelineItem) => a.chat - b.chat,
};

function Summary({ item }: { item: TimelineItem }): JSX.Element {
  const { words, taskName } = usePage();
  const { state, confidence, possibleRun } = item;
  const doubt = confidence === null ? words.checkTask : words.confidence(Math.round(confidence * 100));
  const badge = state === 'excluded' ? words.excluded : state === 'settled' ? words.settled : doubt;
  return (
    <>
      <span class="row">
        <b class={item.task === null ? 'quiet' : ''}>{taskName(item.task)}</b>
        <span class={`badge ${URGENCY[state] === 0 ? 'open' : ''}`}>
          {possibleRun ? words.mayBe(possibleRun.task) : badge}
        </span>
      </span>
      <span class="opening">{item.hasMessages ? item.opening : words.noMessages}</span>
      <span class="quiet">{[item.tool, words.chat(item.chat), item.startedAt].filter(Boolean).join(' · ')}</span>
    </>
  );
}

/** Choosing in the list saves nothing, since an arrow key chooses too. */
function TaskForm({ item: run, onSaved }: { item: TimelineItem; onSaved(): void }): JSX.Element {
  const { setup, words, edit, taskName } = usePage();
  const [task, setTask] = useState(run.task);
  const save = (): void =>
    task === run.task ? edit({ type: 'confirm', run }, onSaved) : edit({ type: 'relabel', run, task });
  return (
    <Form class="row" onSave={save}>
      <select
        aria-label={words.task}
        value={task ?? ''}
        onChange={({ currentTarget }) => setTask(currentTarget.value || null)}
      >
        {[null, ...setup.tasks.map(({ id }) => id)].map((each) => (
          <option key={each} value={each ?? ''}>
            {taskName(each)}
          </option>
        ))}
      </select>
      <button type="submit" class="primary" disabled={task === run.task && run.confirmed}>
        {task === run.task ? words.confirm : words.saveTask}
      </button>
      {task !== run.task && <span class="badge open">{words.notSavedYet}</span>}
    </Form>
  );
}

function Proposal({ item: run, task, text }: { item: TimelineItem; task: string | null; text: string }): JSX.Element {
  const { words, edit, taskName } = usePage();
  return (
    <p class="row">
      {text}
      {task !== run.task && (
        <Button onClick={() => edit({ type: 'relabel', run, task })}>{words.saveAs(taskName(task))}</Button>
      )}
    </p>
  );
}

function Controls({ item: run, before, earlier, onConfirmed }: DetailProps): JSX.Element {
  const { words, edit, go } = usePage();
  const merge = (into: TimelineItem): void =>
    edit({ type: 'merge', run, into }, (step) => go('runs', step?.run?.id ?? into.id));
  return (
    <>
      <div class="row">
        <TaskForm key={run.version} item={run} onSaved={onConfirmed} />
        <Button disabled={!before?.hasMessages} onClick={() => before && merge(before)}>
          {words.mergeUp}
        </Button>
        {run.state === 'excluded' && <Button onClick={() => edit({ type: 'include', run })}>{words.include}</Button>}
        {run.task !== null && run.state !== 'excluded' && (
          <ReasonForm label={words.exclude} toEdit={(reason) => ({ type: 'exclude', run, reason })} />
        )}
      </div>
      {earlier.length > 0 && (
        <details>
          <summary>{words.mergeElsewhere}</summary>
          <ul class="pick-list">
            {earlier.map((other) => (
              <li key={other.id}>
                <Button data-into={other.id} onClick={() => merge(other)}>
                  <Summary item={other} />
                </Button>
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

interface DetailProps {
  item: TimelineItem;
  /** Its neighbours in its chat. */
  before: TimelineItem | undefined;
  after: TimelineItem | undefined;
  earlier: TimelineItem[];
  onConfirmed(): void;
}

function Detail(props: DetailProps): JSX.Element {
  const { item, before, after } = props;
  const { setup, language, words, edit, go, taskName } = usePage();
  const view = useAnswer<RunView>(`runs/${item.id}`);
  if (!view) return <section />;
  // The label and the conversation load apart, and a decision must have seen one version of both.
  const run = view.version === item.version ? item : { ...item, version: '' };
  const { possibleRun, suggestion } = item;
  const neighbour = (label: string, other: TimelineItem | undefined): JSX.Element | undefined =>
    other && (
      <Button class="neighbour" onClick={() => go('runs', other.id)}>
        {label}: <b>{taskName(other.task)}</b> {other.opening}
      </Button>
    );

  return (
    <section data-run={item.id}>
      <div class="card">
        {item.hasMessages ? (
          <Controls {...props} item={run} />
        ) : (
          <h3>{`${taskName(item.task)} · ${words.noMessages}`}</h3>
        )}
        <p class="quiet">
          {[item.reason?.[language], item.nearestTask && words.nearest(taskName(item.nearestTask))]
            .filter(Boolean)
            .join(' · ')}
        </p>
        {item.excludedBecause !== null && <p class="alert">{`${words.excluded}: ${item.excludedBecause}`}</p>}
        {setup.uncounted
          .filter((rating) => rating.run.id === item.id)
          .map((rating) => (
            <p key={rating.key} class="alert">
              <UncountedText rating={rating} />
            </p>
          ))}
        {possibleRun && (
          <Proposal item={run} task={possibleRun.task} text={words.mayBeOwed(taskName(possibleRun.task))} />
        )}
        {suggestion && (
          <Proposal
            item={run}
            task={suggestion.task}
            text={`${words.judgeSuggests}: ${taskName(suggestion.task)}. ${suggestion.reason}`}
          />
        )}
      </div>
      {neighbour(`↑ ${words.before}`, before)}
      <Conversation
        entries={view.entries}
        // The second part is the one whose task is still to be checked.
        onSplit={(message) => edit({ type: 'split', run, message }, (step) => go('runs', step?.run?.id))}
      />
      {neighbour(`↓ ${words.after}`, after)}
      {item.hasMessages && <RunReplies run={item.id} />}
    </section>
  );
}

export function RunsTab(): JSX.Element | null {
  const { words, go } = usePage();
  const timeline = useAnswer<TimelineItem[]>('timeline');
  const [order, setOrder] = useState<keyof typeof ORDERS>('confidence');
  const items = timeline?.toSorted(ORDERS[order]) ?? [];
  const chosen = useChosen('runs', items, items.find(isOpen));
  if (!timeline) return null;
  if (items.length === 0) return <p class="empty">{words.nothingToScore}</p>;
  const chat = timeline.filter((item) => item.chat === chosen?.chat);
  const count = (state: TimelineItem['state']): number => items.filter((item) => item.state === state).length;

  return (
    <div class="columns list">
      <section class="side">
        <div class="row">
          {(['confidence', 'time'] as const).map((each) => (
            <Button key={each} aria-pressed={order === each} onClick={() => setOrder(each)}>
              {words.order[each]}
            </Button>
          ))}
        </div>
        <p class="quiet">{words.unsettled(count('unconfirmed'), count('possible_run'), count('leftover'))}</p>
        <PickList items={items} chosen={chosen} onChoose={({ id }) => go('runs', id)}>
          {(item) => <Summary item={item} />}
        </PickList>
      </section>
      {chosen ? (
        <Detail
          key={chosen.id}
          item={chosen}
          before={chat[chat.indexOf(chosen) - 1]}
          after={chat[chat.indexOf(chosen) + 1]}
          earlier={timeline.filter(({ id }) => chosen.earlier.includes(id)).reverse()}
          onConfirmed={() => go('runs', (items.slice(items.indexOf(chosen) + 1).find(isOpen) ?? chosen).id)}
        />
      ) : (
        <p class="empty">{words.chooseAnother}</p>
      )}
    </div>
  );
}
