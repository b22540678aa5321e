import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { EditRequest } from '../requests.js';
import type { FindingsView, MessageView, RunView, Seen } from '../views.js';
import { useAnswer, usePage } from './context.js';
import { Button } from './controls.js';

type Span = [start: number, end: number];

function selectionWithin(element: HTMLElement | null): Span | null {
  const selection = getSelection();
  if (!element || !selection || selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  if (!element.contains(range.startContainer)) return null;
  const before = new Range();
  before.setStart(element, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const start = before.toString().length;
  // A triple click ends just outside the element.
  return [start, Math.min(start + range.toString().length, element.textContent?.length ?? 0)];
}

function marked(text: string, spans: readonly Span[]): (string | JSX.Element)[] {
  const parts: (string | JSX.Element)[] = [];
  let done = 0;
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (end <= done) continue;
    parts.push(text.slice(done, start), <mark>{text.slice(Math.max(start, done), end)}</mark>);
    done = end;
  }
  return [...parts, text.slice(done)];
}

interface Props {
  reply: Pick<MessageView, 'message' | 'text'> & { run: Seen };
  spans?: readonly Span[];
  /** It was drawn at random, so a violation in it also counts it as read. */
  sampled?: boolean;
}

/** A reply as it was typed, in which selected words can be added as a finding. */
export function SelectableReply({ reply: { run, message, text }, spans = [], sampled = false }: Props): JSX.Element {
  const { setup, language, words, edit } = usePage();
  const element = useRef<HTMLDivElement>(null);
  const [selected, setSelected] = useState<Span | null>(null);
  useEffect(() => {
    const follow = (): void => setSelected(selectionWithin(element.current));
    document.addEventListener('selectionchange', follow);
    return () => document.removeEventListener('selectionchange', follow);
  }, []);
  const adders = (label: string, isCore: boolean): JSX.Element | false => {
    const rules = setup.rules.filter((rule) => rule.isCore === isCore);
    // The miss rate is of the core rules, so a finding of another leaves open whether one of those is broken.
    const checked: EditRequest[] = sampled && isCore ? [{ type: 'check_reply', run, message }] : [];
    const [start, end] = selected ?? [0, text.length];
    const add = (rule: string): void =>
      edit([{ type: 'add_finding', run, message, rule, start, end }, ...checked], () =>
        getSelection()?.removeAllRanges(),
      );
    return (
      rules.length > 0 && (
        <div class="row">
          <span class="quiet">{label}</span>
          {rules.map(({ id, title }) => (
            // A click elsewhere would clear the selection first.
            <Button key={id} onMouseDown={(event) => event.preventDefault()} onClick={() => add(id)}>
              {title[language]}
            </Button>
          ))}
        </div>
      )
    );
  };

  return (
    <>
      <div ref={element} class="typed quoted">
        {marked(text, spans)}
      </div>
      {(selected || sampled) && adders(selected ? words.addAs : words.wholeReply, true)}
      {selected && adders(sampled ? words.addApartNoMiss : words.addApart, false)}
    </>
  );
}

function Replies({ id }: { id: string }): JSX.Element | null {
  const view = useAnswer<RunView>(`runs/${id}`);
  const findings = useAnswer<FindingsView>('findings')?.findings.filter(
    ({ run, state }) => run.id === id && state !== 'dismissed',
  );
  if (!view || !findings) return null;
  return (
    <>
      {view.entries
        .filter(({ kind }) => kind === 'reply')
        .map(({ message, text }) => (
          <SelectableReply
            key={message}
            reply={{ run: { id, version: view.version }, message: message ?? 0, text }}
            spans={findings.flatMap((finding) => (finding.message === message ? finding.spans : []))}
          />
        ))}
    </>
  );
}

/** Any reply of a run can be given a finding, flagged or not. */
export function RunReplies({ run }: { run: string }): JSX.Element {
  const { words } = usePage();
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{words.wholeRun}</summary>
      <p class="quiet">{words.selectToAdd}</p>
      {open && <Replies id={run} />}
    </details>
  );
}
