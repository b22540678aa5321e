import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Disagreement, DisagreementsView, Draft, RunView } from '../views.js';
import { useAnswer, useChosen, usePage } from './context.js';
import { Button, FailureKindField, Form } from './controls.js';
import { Conversation } from './conversation.js';
import { PickList } from './pick-list.js';
import { Outcome, RatingsTable } from './ratings-table.js';
import { LONGEST_NOTE, SCORES } from './score-tab.js';

const isOpen = ({ adjudication }: Disagreement): boolean => adjudication?.runHas !== null;

/** Where all agree there is nothing to decide; where they differ, no side is the default. */
function startingPoint({ adjudication, ratings }: Disagreement): Draft {
  if (adjudication) return adjudication;
  const agreed = Object.entries(ratings[0]?.scores ?? {}).filter(([id, score]) =>
    ratings.every(({ scores }) => scores[id] === score),
  );
  const failureKind = ratings.findLast((rating) => rating.failureKind)?.failureKind ?? null;
  return { scores: Object.fromEntries(agreed), note: '', failureKind };
}

function AdjudicationForm({ run, onSaved }: { run: Disagreement; onSaved(): void }): JSX.Element {
  const { setup, language, words, connection } = usePage();
  // Only what was touched is held here, so that the rest follows the study.
  const [changes, setChanges] = useState<Partial<Draft>>({});
  const start = startingPoint(run);
  const { note, failureKind } = { ...start, ...changes };
  const scores = { ...start.scores, ...changes.scores };
  const save = (reaffirmed: boolean): unknown =>
    connection.decide('adjudications', { run, scores, note, failureKind, reaffirmed }, () => {
      setChanges({});
      onSaved();
    });

  return (
    <Form class="card" onSave={() => save(false)}>
      <RatingsTable ratings={run.adjudication ? [...run.ratings, run.adjudication] : run.ratings} />
      {run.adjudication?.runHas && (
        <p class="alert row">
          {words.runHas[run.adjudication.runHas]}
          <Button onClick={() => save(true)}>{words.stillFit}</Button>
        </p>
      )}
      <h3>{words.adjudication}</h3>
      <div class="remarks">
        {setup.dimensions.map(({ id, title, anchors }) => (
          <label key={id}>
            {title[language]}
            <select
              required
              value={scores[id] ?? ''}
              onChange={({ currentTarget: { value } }) =>
                setChanges({ ...changes, scores: { ...changes.scores, [id]: Number(value) } })
              }
            >
              <option value="" disabled />
              {SCORES.map((value) => (
                <option key={value} value={value}>
                  {value} {anchors[value]?.[language]}
                </option>
              ))}
            </select>
          </label>
        ))}
        <label>
          {words.note}
          <textarea
            rows={1}
            maxLength={LONGEST_NOTE}
            value={note}
            onInput={({ currentTarget: { value } }) => setChanges({ ...changes, note: value })}
          />
        </label>
        <FailureKindField kind={failureKind} onChoose={(kind) => setChanges({ ...changes, failureKind: kind })} />
      </div>
      <div class="row">
        <button type="submit" class="primary">
          {words.adjudicate}
        </button>
        {Object.keys(changes).length > 0 && <span class="badge open">{words.notSavedYet}</span>}
        <span class="quiet">{words.originalsStay}</span>
      </div>
    </Form>
  );
}

function Detail({ run, onSaved }: { run: Disagreement; onSaved(): void }): JSX.Element {
  const view = useAnswer<RunView>(`runs/${run.id}`);
  if (!view) return <section />;
  return (
    <section data-run={run.id}>
      <AdjudicationForm run={run} onSaved={onSaved} />
      <Conversation entries={view.entries} />
    </section>
  );
}

function Summary({ run }: { run: Disagreement }): JSX.Element {
  const { words, taskName } = usePage();
  const { task, opening, conflict, ratings, adjudication } = run;
  const settled = adjudication?.runHas ? words.changedSince : words.adjudicated;
  return (
    <>
      <span class="row">
        <b>{taskName(task)}</b>
        <span class={`badge ${isOpen(run) && (conflict || adjudication) ? 'open' : ''}`}>
          {adjudication ? settled : conflict ? words.conflict : words.differ}
        </span>
      </span>
      <span class="opening">{opening}</span>
      {ratings.map((rating) => (
        <span key={`${rating.source} ${rating.rater}`} class="row quiet">
          {rating.rater} <Outcome rating={rating} />
        </span>
      ))}
    </>
  );
}

export function DisagreementsTab(): JSX.Element | null {
  const { words, go } = usePage();
  const view = useAnswer<DisagreementsView>('disagreements');
  const chosen = useChosen('disagreements', view?.runs ?? []);
  if (!view) return null;
  const next = view.runs.find((run) => run !== chosen && isOpen(run)) ?? chosen;
  return (
    <div class="columns list">
      <section class="side">
        {view.runs.length === 0 && <p>{words.noDisagreements}</p>}
        {view.withheld > 0 && <p class="quiet">{words.withheld(view.withheld)}</p>}
        <PickList items={view.runs} chosen={chosen} onChoose={({ id }) => go('disagreements', id)}>
          {(run) => <Summary run={run} />}
        </PickList>
      </section>
      {chosen && <Detail key={chosen.id} run={chosen} onSaved={() => go('disagreements', next?.id)} />}
      {!chosen && view.runs.length > 0 && <p class="empty">{words.chooseAnother}</p>}
    </div>
  );
}
