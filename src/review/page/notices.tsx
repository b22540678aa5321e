import type { JSX, RenderableProps } from 'preact';
import type { Scores } from '../../model/rating.js';
import type { RunName, Step, Uncounted } from '../views.js';
import { usePage } from './context.js';
import { Button } from './controls.js';

const OPENING_SHOWN = 40;

function useRunName(): (run: RunName | null) => string {
  const { taskName } = usePage();
  return (run) => {
    if (!run) return '';
    const cut = run.opening.length > OPENING_SHOWN ? '…' : '';
    return `${taskName(run.task)} “${run.opening.slice(0, OPENING_SHOWN).toWellFormed()}${cut}”`;
  };
}

function useDimensionName(): (id: string) => string {
  const { setup, language } = usePage();
  return (id) => setup.dimensions.find((dimension) => dimension.id === id)?.title[language] ?? id;
}

function StepText({ step, undone }: { step: Step; undone: boolean }): JSX.Element {
  const { setup, language, words, taskName } = usePage();
  const [runName, dimensionName] = [useRunName(), useDimensionName()];
  const details = [
    ...(step.scores ?? []).map(({ dimension, from, to }) => {
      const change = undone ? [to, from] : [from, to];
      return `${dimensionName(dimension)} ${change.map((score) => score ?? words.noScore).join(' → ')}`;
    }),
    step.task && taskName(step.task),
    setup.rules.find(({ id }) => id === step.finding?.rule)?.title[language],
  ].filter(Boolean);
  return (
    <>
      <b>{`${undone ? words.undone : words.saved}: ${words.steps[step.kind]}`}</b>
      {details.length > 0 && ` (${details.join(', ')})`} · {runName(step.run)}
      {undone && step.completes && <div>{words.incompleteNow}</div>}
    </>
  );
}

export function UncountedText({ rating: { rater, source, composite, why } }: { rating: Uncounted }): JSX.Element {
  const { words } = usePage();
  const facts = [rater, words.sources[source], composite?.toFixed(2)].filter(Boolean).join(' · ');
  return <>{`${words.uncounted(facts)} ${words.uncountedBecause[why]}`}</>;
}

function Dismissible({
  kind = 'alert',
  onDismiss,
  children,
}: RenderableProps<{ kind?: 'alert' | 'done'; onDismiss(): void }>): JSX.Element {
  const { words, connection } = usePage();
  return (
    <div class={kind}>
      <div class="text">{children}</div>
      <Button aria-label={words.close} onClick={() => connection.inTurn(onDismiss)}>
        ×
      </Button>
    </div>
  );
}

/** Whatever the rater must be told. It floats, so it is in sight however the page is scrolled and moves nothing. */
export function Notices(): JSX.Element {
  const { setup, words, connection } = usePage();
  const [runName, dimensionName] = [useRunName(), useDimensionName()];
  const { trouble, outcome, outbox, stoppedCounting, refused } = connection;
  const stopped = setup.uncounted.filter(({ key }) => stoppedCounting.has(key));
  const spelt = (scores: Scores = {}): string[] =>
    Object.entries(scores).map(([id, score]) => `${dimensionName(id)} ${score}`);
  const clearOutcome = (): void => {
    connection.outcome = null;
  };

  return (
    <div class="notices">
      <div role="alert">
        {trouble && (
          <div class="alert">
            <div class="text">
              {outbox.requests.length > 0 && <b>{words.unsaved} </b>}
              {trouble.message ? words.trouble : words.unreachable}
              {trouble.message && (
                <details>
                  <summary>{words.cause}</summary>
                  <span lang="en">{trouble.message}</span>
                </details>
              )}
            </div>
          </div>
        )}
        {[...refused].map(([id, { request, code }]) => (
          <Dismissible key={id} onDismiss={() => refused.delete(id)}>
            {words.failures[code]}
            <div class="typed">
              {[...spelt(request.scores), request.failureKind && words.failureKinds[request.failureKind]]}
              {request.note?.typed}
            </div>
          </Dismissible>
        ))}
        {stopped.length > 0 && (
          <Dismissible onDismiss={() => stoppedCounting.clear()}>
            {stopped.map((rating) => (
              <div key={rating.key}>
                <UncountedText rating={rating} /> · {runName(rating.run)}
              </div>
            ))}
          </Dismissible>
        )}
        {outcome && 'failed' in outcome && (
          <Dismissible onDismiss={clearOutcome}>{words.failures[outcome.failed]}</Dismissible>
        )}
      </div>
      <div role="status">
        {outcome && !('failed' in outcome) && (
          <Dismissible kind="done" onDismiss={clearOutcome}>
            <StepText step={'undone' in outcome ? outcome.undone : outcome.saved} undone={'undone' in outcome} />
          </Dismissible>
        )}
      </div>
    </div>
  );
}
