import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { FailureKind } from '../../model/rating.js';
import type { RunView } from '../views.js';
import { usePage } from './context.js';
import { Button, FailureKindField } from './controls.js';
import { Conversation } from './conversation.js';
import { placeInAddress } from './place.js';
import { Outcome, RatingsTable } from './ratings-table.js';
import type { Scorer } from './scorer.js';
import { shortcutOf } from './shortcuts.js';

export const SCORES = [5, 4, 3, 2, 1];
export const LONGEST_NOTE = 20_000;

const STEPS: Record<string, (scorer: Scorer) => Promise<void>> = {
  ArrowLeft: (scorer) => scorer.browse(-1),
  ArrowRight: (scorer) => scorer.browse(1),
  Enter: (scorer) => scorer.nextUnscored(),
  n: (scorer) => scorer.nextUnscored(),
};

const KEYS_IN_A_RUN: Record<string, (scorer: Scorer) => void> = {
  ArrowUp: (scorer) => scorer.move(-1),
  ArrowDown: (scorer) => scorer.move(1),
  ...Object.fromEntries(SCORES.map((value) => [value, (scorer: Scorer) => scorer.score(value)])),
};

interface Props {
  scorer: Scorer;
  run: RunView;
}

function Rubric({ scorer, run }: Props): JSX.Element {
  const { setup, language, connection } = usePage();
  const { active, draft } = scorer;
  const marked = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => {
    // Below the conversation, as on a phone, it would pull the page away from what is yet to be read.
    if (active > 0) marked.current?.scrollIntoView({ block: 'nearest' });
  }, [active]);
  return (
    <div class="rubric">
      {setup.dimensions.map(({ id, title, anchors }, index) => (
        <fieldset
          key={id}
          ref={index === active ? marked : null}
          class={index === active ? 'active' : ''}
          data-dimension={id}
        >
          <legend>
            {index === active && '▶ '}
            {title[language]}
          </legend>
          {SCORES.map((value) => (
            <Button
              key={value}
              // The digits are their keys, and twenty stops would stand between Tab and the note.
              tabIndex={-1}
              aria-pressed={draft.scores[id] === value}
              onClick={() => connection.withoutDelay(() => scorer.run?.id === run.id && scorer.score(value, index))}
            >
              <kbd>{value}</kbd> {anchors[value]?.[language]}
            </Button>
          ))}
        </fieldset>
      ))}
    </div>
  );
}

function Remarks({ scorer, run }: Props): JSX.Element {
  const { words } = usePage();
  const { note, failureKind } = scorer.draft;
  const field = useRef<HTMLTextAreaElement>(null);
  /** From the first key until the field is left, the typing is one action. */
  const typing = useRef<{ id: string; saw: string; parts: number } | null>(null);
  useLayoutEffect(() => {
    // An input method may hand over its last syllable after the field was left.
    if (document.activeElement !== field.current) typing.current = null;
    if (field.current && !typing.current && field.current.value !== note) field.current.value = note;
  });
  const onInput = ({ currentTarget }: { currentTarget: HTMLTextAreaElement }): void => {
    typing.current ??= { id: crypto.randomUUID(), saw: note, parts: 0 };
    const { id, saw } = typing.current;
    scorer.change(run, { id, part: typing.current.parts++, note: { saw, typed: currentTarget.value } });
  };
  const onBlur = (): void => {
    typing.current = null;
  };
  // On a closed list an arrow or a letter would save one kind after another.
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLSelectElement }): void => {
    if (event.key === 'Escape') event.currentTarget.blur();
    if (['Tab', ' '].includes(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.key === 'ArrowUp' || event.key === 'ArrowDown') event.currentTarget.showPicker?.();
  };
  const onChoose = (kind: FailureKind | null, list: HTMLSelectElement): void => {
    scorer.change(run, { failureKind: kind });
    list.blur();
  };
  return (
    <div class="remarks">
      <label>
        {words.note}
        <textarea id="note" ref={field} rows={2} maxLength={LONGEST_NOTE} onInput={onInput} onBlur={onBlur} />
      </label>
      <FailureKindField data-saves kind={failureKind} onKeyDown={onKeyDown} onChoose={onChoose} />
    </div>
  );
}

/** What the rater should know before trusting the scores that are shown. */
function Cautions({ scorer, run }: Props): JSX.Element {
  const { words } = usePage();
  const { own, adjudication } = run;
  if (scorer.index < 0) return <p class="alert">{words.leftQueue}</p>;
  return (
    <>
      {own?.runHas && (
        <p class="alert row">
          {words.runHas[own.runHas]}
          <Button onClick={() => scorer.change(run, { scores: {} })}>{words.stillFit}</Button>
        </p>
      )}
      {adjudication && (
        <p class={adjudication.runHas ? 'alert' : 'card'} data-adjudication>
          <a href={`#disagreements/${run.id}`}>{words.adjudicationCounts(adjudication.rater)}</a>{' '}
          {Object.values(adjudication.scores).join(' ')} · <Outcome rating={adjudication} />{' '}
          {adjudication.runHas && words.runHas[adjudication.runHas]}
        </p>
      )}
    </>
  );
}

function useKeys(scorer: Scorer): void {
  const { connection } = usePage();
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const shortcut = shortcutOf(event) ?? '';
      const step = STEPS[shortcut] ?? KEYS_IN_A_RUN[shortcut];
      // An undo before it may have led to another tab by the time that its turn comes.
      const take = (): unknown => placeInAddress()[0] === 'score' && step?.(scorer);
      if (step || shortcut === 'm') event.preventDefault();
      if (shortcut === 'm') document.getElementById('note')?.focus();
      else if (shortcut in STEPS) connection.inTurn(take);
      else if (step) connection.withoutDelay(take);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [connection, scorer]);
}

export function ScoreTab({ scorer }: { scorer: Scorer }): JSX.Element | null {
  const { words, connection, taskName } = usePage();
  const { queue, run, index } = scorer;
  useKeys(scorer);
  // The run that was open may have been recut on another tab of the page.
  useLayoutEffect(() => void connection.inTurn(() => scorer.index < 0 && scorer.nextUnscored()), []);
  useLayoutEffect(() => void scrollTo(0, 0), [run?.id]);
  if (!queue) return null;
  if (!run) return <p class="empty">{words.nothingToScore}</p>;
  const done = queue.filter((item) => item.done).length;

  return (
    <div class="columns score" data-run={run.id}>
      <section>
        <h2>
          {taskName(run.task)}{' '}
          <span class="quiet">
            {[run.tool, index >= 0 && words.position(index + 1, queue.length)].filter(Boolean).join(' · ')}
          </span>
        </h2>
        <Conversation key={run.id} entries={run.entries} />
      </section>
      <section class="side" key={`${run.id} ${connection.rater}`}>
        <div class="standing">
          <label class="progress">
            <progress value={done} max={queue.length} />{' '}
            {done === queue.length ? words.allScored : words.progress(done, queue.length)}
          </label>
          <output>
            {scorer.isSaving
              ? words.saving
              : run.own && (run.own.composite === null ? words.incomplete : <Outcome rating={run.own} />)}
          </output>
          <Button data-repeats disabled={index === 0} onClick={() => connection.inTurn(() => scorer.browse(-1))}>
            {words.previous}
          </Button>
          <Button class="primary" onClick={() => connection.inTurn(() => scorer.nextUnscored())}>
            {words.next}
          </Button>
        </div>
        <Cautions scorer={scorer} run={run} />
        <Rubric scorer={scorer} run={run} />
        <Remarks scorer={scorer} run={run} />
        <p class="quiet">{words.keys}</p>
        {run.others === null && <p class="quiet">{words.othersHidden}</p>}
        {run.others && run.others.length > 0 && (
          <details>
            <summary>{words.otherRatings}</summary>
            <RatingsTable ratings={run.others} />
          </details>
        )}
      </section>
    </div>
  );
}
