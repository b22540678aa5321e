import { type JSX, render } from 'preact';
import { useLayoutEffect, useReducer, useState } from 'preact/hooks';
import type { Language } from '../../model/language.js';
import type { Setup } from '../views.js';
import { Connection } from './connection.js';
import { type Page, PageContext } from './context.js';
import { Button } from './controls.js';
import { DisagreementsTab } from './disagreements-tab.js';
import { FindingsTab } from './findings-tab.js';
import { Notices } from './notices.js';
import { placeInAddress, placeOf, TABS, type Tab } from './place.js';
import { RunsTab } from './runs-tab.js';
import { ScoreTab } from './score-tab.js';
import { Scorer } from './scorer.js';
import { guardGestures, shortcutOf } from './shortcuts.js';
import { WORDING } from './wording.js';

const LOOK_EVERY_MILLISECONDS = 1000;

const connection = new Connection(window);
const scorer = new Scorer(connection);
/** What was last chosen on each tab. */
const places: Partial<Record<Tab, string>> = {};

function go(tab: Tab, id?: string): void {
  places[tab] = id;
  history.replaceState(null, '', id ? `#${tab}/${id}` : `#${tab}`);
  connection.onChange();
}

const edit: Page['edit'] = (edits, onSaved) => connection.decide('edits', { edits: [edits].flat() }, onSaved);

const undo = (): unknown =>
  connection.inTurn(async () => {
    const step = await connection.undo();
    if (step && (await scorer.returnTo(step))) go('score');
    else if (step) go(...placeOf(step));
  });

// The name and the language outlive a reload, but not the browser tab: the next person at this machine starts afresh.
function changeRater(field: HTMLInputElement): void {
  const rater = field.value.trim();
  field.value = rater || (connection.rater ?? '');
  if (!rater) return;
  sessionStorage.setItem('rater', rater);
  connection.inTurn(() => scorer.changeRater(rater));
}

function App({ setup }: { setup: Setup }): JSX.Element {
  const [language, setLanguage] = useState((sessionStorage.getItem('language') as Language | null) ?? setup.language);
  const [tab, chosenId = places[tab]] = placeInAddress();
  const words = WORDING[language];
  const taskName: Page['taskName'] = (task) => {
    const title = setup.tasks.find(({ id }) => id === task)?.title[language];
    return task === null ? words.notATask : title === undefined || title === task ? task : `${task} ${title}`;
  };
  places[tab] = chosenId;
  useLayoutEffect(() => {
    document.documentElement.lang = language;
    sessionStorage.setItem('language', language);
  }, [language]);

  return (
    <PageContext.Provider value={{ setup, language, words, connection, chosenId, taskName, go, edit }}>
      <header>
        <h1>passcube</h1>
        <nav>
          {TABS.map((each) => (
            <a key={each} href={`#${each}`} aria-current={each === tab ? 'page' : undefined}>
              {words.tabs[each]}
            </a>
          ))}
        </nav>
        <div class="row">
          <label>
            {words.rater}{' '}
            <input
              size={10}
              maxLength={100}
              defaultValue={setup.rater}
              onChange={({ currentTarget }) => changeRater(currentTarget)}
              // The digits that follow are scores, not more of the name.
              onKeyUp={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
              onKeyDown={({ key, isComposing, currentTarget }) =>
                key === 'Enter' && !isComposing && currentTarget.blur()
              }
            />
          </label>
          <Button onClick={undo}>{words.undo}</Button>
          <Button onClick={() => setLanguage(language === 'en' ? 'ko' : 'en')}>{words.otherLanguage}</Button>
        </div>
        <p class="quiet">{setup.blind ? words.blind : words.notBlind}</p>
      </header>
      <main>
        {tab === 'score' && <ScoreTab scorer={scorer} />}
        {tab === 'runs' && <RunsTab />}
        {tab === 'findings' && <FindingsTab />}
        {tab === 'disagreements' && <DisagreementsTab />}
        <Notices />
      </main>
    </PageContext.Provider>
  );
}

function Root(): JSX.Element {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  connection.onChange = redraw;
  return connection.setup ? <App setup={connection.setup} /> : <p class="empty">{connection.trouble?.message}</p>;
}

async function followStudy(): Promise<void> {
  await connection.look();
  setTimeout(followStudy, LOOK_EVERY_MILLISECONDS);
}

connection.rater = sessionStorage.getItem('rater');
guardGestures();
addEventListener('hashchange', () => connection.onChange());
addEventListener('keydown', (event) => shortcutOf(event) === 'u' && undo());
// A tab in the background is woken as seldom as once a minute.
addEventListener('focus', () => connection.look());
addEventListener('beforeunload', (event) => connection.hasUnsaved && event.preventDefault());
render(<Root />, document.body);
followStudy();
