// Every finding on the page. All are in the markup, so that the list reads and prints without scripts.
import type { ReportFinding } from '../../analysis/types.js';
import { groupBy } from '../../model/group.js';
import { remembering } from '../../model/remembering.js';
import { caution, code, type Linker, note } from '../document.js';
import { clip, whole } from '../format.js';
import {
  dotted,
  GROUPS,
  groupOf,
  placeOf,
  positionOf,
  quoted,
  remarksOn,
  statusName,
  tight,
} from '../sections/findings.js';
import type { View } from '../view.js';
import { AUDIT_WORDS } from '../wording/audit.js';
import { FINDING_WORDS } from '../wording/findings.js';
import { blocksHtml, scrolling } from './blocks.js';
import { type Filters, filtersOf, SHOWN_AT_FIRST } from './finding-filters.js';
import { html, type Markup } from './markup.js';

const MOST_FINDINGS = 20_000;
const MOST_BYTES_IN_FULL = 2_000_000;
const LONGEST = { request: 160, shortQuote: 80 };
const MOST_PLACES_UNFOLDED = 3;

/** Findings that read the same, word for word, and differ only in where they were found. */
interface Passage {
  findings: ReportFinding[];
  request: string | undefined;
}

/** What the person last wrote before a finding. There is none outside runs, whose conversation is private. */
function requestFinder(view: View): (finding: ReportFinding) => string | undefined {
  const requestsIn = remembering((run: string) => {
    const requests = new Map<string, string | undefined>();
    let request: string | undefined;
    for (const entry of view.transcripts(run) ?? []) {
      if (entry.kind === 'person') request = clip(tight(entry.text), LONGEST.request);
      else if (entry.kind === 'schedule') request = undefined;
      else requests.set(entry.event, request);
    }
    return requests;
  });
  return ({ run, event }) => (run === null ? undefined : requestsIn(run).get(event));
}

function passagesOf(view: View, findings: readonly ReportFinding[]): Passage[] {
  const requestOf = requestFinder(view);
  const alike = groupBy(findings, (each) =>
    JSON.stringify([each.rule, groupOf(each), each.excerpt, remarksOn(view, each), requestOf(each)]),
  );
  return [...alike.values()].map((own) => ({ findings: own, request: requestOf(own[0] as ReportFinding) }));
}

function passageHtml(view: View, passage: Passage, inFull: boolean, filters: Filters, { render }: Linker): Markup {
  const words = FINDING_WORDS[view.language];
  const { findings, request } = passage;
  const first = findings[0] as ReportFinding;
  const short = { before: '', quote: clip(first.excerpt?.quote ?? '', LONGEST.shortQuote), after: '' };
  const places = findings.map((finding) => {
    const facts = [placeOf(view, finding), view.time(finding.at), inFull && code(positionOf(finding.source))];
    return html`<li ${filters.attributeOf(finding)}>${render(dotted(facts))}</li>`;
  });
  const summary = html`<summary>${words.times} <b>${whole(places.length)}</b></summary>`;
  return html`<div class="passage">
    <p><strong>${view.ruleName(first.rule)}</strong> · ${statusName(view, first)}</p>
    ${inFull && request && html`<p class="note">${words.asked} ${request}</p>`}
    <blockquote>${render(quoted(inFull ? first : { ...first, excerpt: short }))}</blockquote>
    <p class="note">${render(dotted(remarksOn(view, first)))}</p>
    ${places.length > MOST_PLACES_UNFOLDED ? html`<details>${summary}<ul>${places}</ul></details>` : html`<ul>${places}</ul>`}
  </div>`;
}

function unquotedHtml(view: View, findings: readonly ReportFinding[], filters: Filters, { render }: Linker): Markup {
  const words = FINDING_WORDS[view.language];
  const rows = findings.map((finding) => {
    const status = dotted([statusName(view, finding), ...remarksOn(view, finding)]);
    const cells = [status, placeOf(view, finding), view.time(finding.at)].map((cell) => html`<td>${render(cell)}</td>`);
    return html`<tr ${filters.attributeOf(finding)}><th scope="row">${view.ruleName(finding.rule)}</th>${cells}</tr>`;
  });
  const head = Object.values(words.tableHead).map((title) => html`<th scope="col">${title}</th>`);
  return html`<div class="unquoted">
    ${!view.shareable && html`<p class="note">${words.whyUnquoted}</p>`}
    ${scrolling(words.unquoted, html`<table><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table>`)}
  </div>`;
}

/** The violations come first, and so keep their context where the page cannot hold everything. */
export function findingListHtml(view: View, linker: Linker): Markup {
  const words = FINDING_WORDS[view.language];
  const all = view.report.findings;
  const findings = all
    .toSorted((a, b) => GROUPS.indexOf(groupOf(a)) - GROUPS.indexOf(groupOf(b)))
    .slice(0, MOST_FINDINGS);
  const filters = filtersOf(view, findings);
  const quotable = groupBy(findings, ({ excerpt }) => excerpt !== null);
  const [passages, unquoted] = [passagesOf(view, quotable.get(true) ?? []), quotable.get(false) ?? []];

  let [left, shortened] = [MOST_BYTES_IN_FULL, 0];
  const drawn = passages.map((passage) => {
    const markup = passageHtml(view, passage, left > 0, filters, linker);
    if (left <= 0) shortened++;
    left -= Buffer.byteLength(markup.source);
    return markup;
  });
  const rest = [drawn.slice(SHOWN_AT_FIRST), unquoted.length > 0 && unquotedHtml(view, unquoted, filters, linker)];
  const folded = findings.length - passages.slice(0, SHOWN_AT_FIRST).flatMap((each) => each.findings).length;
  const fold = html`<details class="more rest"><summary>${words.more(folded)}</summary><div>${rest}</div></details>`;
  const remarks = [
    !view.shareable && note(words.privacy),
    shortened > 0 && caution(words.shortened(shortened)),
    all.length > findings.length && caution(AUDIT_WORDS[view.language].findingsLeftOut(all.length - findings.length)),
  ];
  return html`<div class="explorer">
    ${blocksHtml(remarks, linker)}${filters.controls}
    ${drawn.slice(0, SHOWN_AT_FIRST)}${passages.length + unquoted.length > SHOWN_AT_FIRST ? fold : rest}
    <button type="button" class="show-more" hidden>${words.showMore}</button>
  </div>`;
}
