import { Fragment, type JSX } from 'preact';
import type { Entry } from '../views.js';
import { usePage } from './context.js';
import { Button } from './controls.js';

function ToolCall({ entry: { text, call } }: { entry: Entry }): JSX.Element {
  const { words } = usePage();
  return (
    <details class="call" open={(call?.result?.length ?? 0) < 600}>
      <summary>
        {words.speakers.tool}: {text} {call?.ok === false && <b class="bad">✗ {words.callFailed}</b>}
      </summary>
      {call?.args && <pre>{call.args}</pre>}
      {call?.result && <pre>→ {call.result}</pre>}
    </details>
  );
}

function Message({ entry: { kind, text, html, truncated } }: { entry: Entry }): JSX.Element {
  const { words } = usePage();
  return (
    <div class={`message ${kind}`}>
      <div class="speaker">{words.speakers[kind]}</div>
      {/* The server escapes the text, and the page's policy runs no inline script. */}
      {html ? <div class="formatted" dangerouslySetInnerHTML={{ __html: html }} /> : <div class="typed">{text}</div>}
      {truncated && <p class="alert">{words.truncated}</p>}
    </div>
  );
}

export function Conversation({
  entries,
  onSplit,
}: {
  entries: Entry[];
  onSplit?: (message: number) => void;
}): JSX.Element {
  const { words } = usePage();
  const laterRequests = entries
    .filter(({ kind, text }) => (kind === 'person' || kind === 'schedule') && !text.startsWith('/'))
    .slice(1);
  return (
    <div class="conversation">
      {entries.map((entry, index) => (
        <Fragment key={index}>
          {onSplit && laterRequests.includes(entry) && (
            <Button class="split" onClick={() => onSplit(entry.message ?? 0)}>
              ✂ {words.splitHere}
            </Button>
          )}
          {entry.kind === 'tool' ? <ToolCall entry={entry} /> : <Message entry={entry} />}
        </Fragment>
      ))}
    </div>
  );
}
