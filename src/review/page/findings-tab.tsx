import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { FindingsView, FindingView, MessageView } from '../views.js';
import { useAnswer, usePage } from './context.js';
import { Button, ReasonForm } from './controls.js';
import { findingId } from './place.js';
import { RunReplies, SelectableReply } from './selectable-reply.js';

function Whereabouts({ reply: { run, startedAt, request } }: { reply: MessageView }): JSX.Element {
  const { words, taskName } = usePage();
  return (
    <>
      <p class="quiet">
        {[startedAt, taskName(run.task)].filter(Boolean).join(' · ')} · <a href={`#runs/${run.id}`}>{words.openRun}</a>
      </p>
      {request && (
        <div class="message person request">
          <div class="speaker">{words.request}</div>
          <div class="typed">{request}</div>
        </div>
      )}
    </>
  );
}

function FindingCard({ finding }: { finding: FindingView }): JSX.Element {
  const { setup, language, words, edit, chosenId } = usePage();
  const { run, message, rule, state, decision, suggestion } = finding;
  const id = findingId(run.id, finding);
  const known = setup.rules.find((each) => each.id === rule);
  return (
    <article id={id} class={`card ${id === chosenId ? 'chosen' : ''}`} data-rule={rule} data-state={state}>
      <h3>
        {known?.title[language] ?? rule}{' '}
        <span class={`badge ${state === 'needs_review' ? 'open' : ''}`}>{words.states[state]}</span>{' '}
        {!known?.isCore && <span class="badge">{words.countedApart}</span>}
      </h3>
      <Whereabouts reply={finding} />
      <SelectableReply reply={finding} spans={finding.spans} />
      <p class="quiet">
        {decision ? [decision.by, decision.reason].filter(Boolean).join(': ') : finding.reason[language]}
      </p>
      {suggestion && (
        <p>{`${words.judgeSuggests}: ${words.verdicts[suggestion.isViolation ? 'violation' : 'harmless']}. ${suggestion.reason}`}</p>
      )}
      <div class="row">
        {state !== 'confirmed' && state !== 'added' && (
          <Button onClick={() => edit({ type: 'confirm_finding', run, message, rule, state })}>{words.confirm}</Button>
        )}
        {state !== 'dismissed' && (
          <ReasonForm
            label={words.dismiss}
            toEdit={(reason) => ({ type: 'dismiss_finding', run, message, rule, state, reason })}
          />
        )}
      </div>
      <RunReplies run={run.id} />
    </article>
  );
}

function Sample({ sample: { checked, unflagged, next } }: Pick<FindingsView, 'sample'>): JSX.Element {
  const { words, edit } = usePage();
  return (
    <section id="sample" class="side sample">
      <h2>{words.sample}</h2>
      <p class="quiet">{words.sampleProgress(checked, unflagged)}</p>
      {next && (
        <div class="card">
          <Button class="primary" onClick={() => edit({ type: 'check_reply', run: next.run, message: next.message })}>
            {words.nothingMissed}
          </Button>
          <Whereabouts reply={next} />
          <SelectableReply key={`${next.run.id} ${next.message}`} reply={next} sampled />
        </div>
      )}
    </section>
  );
}

export function FindingsTab(): JSX.Element | null {
  const { words, chosenId } = usePage();
  const view = useAnswer<FindingsView>('findings');
  useLayoutEffect(
    () => void document.getElementById(chosenId ?? '')?.scrollIntoView({ block: 'nearest' }),
    [chosenId, view === null],
  );
  if (!view) return null;
  return (
    <div class="columns">
      <section>
        <h2>{words.flagged}</h2>
        <p class="quiet">{view.findings.length === 0 ? words.noFindings : words.selectToAdd}</p>
        {view.findings.map((finding) => (
          <FindingCard key={findingId(finding.run.id, finding)} finding={finding} />
        ))}
      </section>
      <Sample sample={view.sample} />
    </div>
  );
}
