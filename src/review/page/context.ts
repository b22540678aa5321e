import { createContext } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import type { Language } from '../../model/language.js';
import { Refusal } from '../refusal.js';
import type { EditRequest } from '../requests.js';
import type { Setup, Step } from '../views.js';
import type { Connection, Follower } from './connection.js';
import type { Tab } from './place.js';
import type { Wording } from './wording.js';

export interface Page {
  setup: Setup;
  language: Language;
  words: Wording;
  connection: Connection;
  /** What is chosen on the tab that is open. */
  chosenId: string | undefined;
  taskName(task: string | null): string;
  go(tab: Tab, id?: string): void;
  edit(edits: EditRequest | EditRequest[], onSaved?: (step: Step | null) => void): void;
}

export const PageContext = createContext<Page | null>(null);

export const usePage = (): Page => useContext(PageContext) as Page;

/** What the server says at `path`, kept up to date. Null while it first loads, and once it is gone. */
export function useAnswer<Answer>(path: string): Answer | null {
  const { connection } = usePage();
  const [loaded, setLoaded] = useState<{ path: string; answer: Answer | null } | null>(null);
  useLayoutEffect(() => {
    const load: Follower = async () => {
      const answer = await connection
        .get<Answer>(path)
        .catch((error) => (error instanceof Refusal ? null : Promise.reject(error)));
      return () => setLoaded({ path, answer });
    };
    connection.followers.add(load);
    connection.inTurn(async () => (await load())());
    return () => void connection.followers.delete(load);
  }, [connection, path]);
  return loaded?.path === path ? loaded.answer : null;
}

/** The item that is shown in full. It stays chosen when the list changes around it. */
export function useChosen<Item extends { id: string }>(
  tab: Tab,
  items: readonly Item[],
  first = items[0],
): Item | undefined {
  const { chosenId, go } = usePage();
  useLayoutEffect(() => {
    if (first && chosenId === undefined) go(tab, first.id);
  });
  return items.find(({ id }) => id === chosenId);
}
