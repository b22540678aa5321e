import { Refusal } from '../refusal.js';
import type { RatingRequest } from '../requests.js';
import type { ListPatch, RefusalCode, Setup, Step } from '../views.js';
import { Outbox } from './outbox.js';

export type Browser = Pick<Window, 'location' | 'fetch' | 'localStorage' | 'sessionStorage'>;

/** Worth trying again. The message is empty where the server did not answer at all. */
export class Trouble extends Error {}

/** What came of the last thing that the rater did. */
export type Outcome = { saved: Step } | { undone: Step } | { failed: RefusalCode | 'offline' | 'nothing_to_undo' };

/** Loads a part of the page again once the study has changed, and returns how to show it. */
export type Follower = () => Promise<() => void>;

/** One tab's line to the server. Call its methods through `inTurn`. */
export class Connection {
  readonly outbox: Outbox;
  readonly followers = new Set<Follower>();
  /** Null until the server has said who rates by default. */
  rater: string | null = null;
  setup: Setup | null = null;
  trouble: Error | null = null;
  outcome: Outcome | null = null;
  /** The keys of ratings that stopped counting while this tab was open. They show until the rater dismisses them. */
  readonly stoppedCounting = new Set<string>();
  /** Scores and notes that could not be saved, by id. They show until dismissed too. */
  readonly refused = new Map<string, { request: RatingRequest; code: RefusalCode }>();
  onChange = (): void => {};
  private readonly token: string;
  /** The latest answer at each path that gives a list. */
  private readonly lists = new Map<string, { tag: string; items: unknown[] }>();
  private revision: string | null = null;
  private undoing: number | null = null;
  private isDeciding = false;
  /** Saved, but not yet part of what the page has loaded. */
  private sent: RatingRequest[] = [];
  /** Steps that are waiting or under way. Saving in the background is not one. */
  private openSteps = 0;
  private waitingKeys = 0;
  private nextSync: Promise<void> | null = null;
  private tail: Promise<void> = Promise.resolve();

  constructor(readonly browser: Browser) {
    this.token = new URL(browser.location.href).searchParams.get('token') ?? '';
    // Another study may get this port one day.
    this.outbox = new Outbox(browser.localStorage, `unsaved ${this.token.slice(0, 8)} `);
  }

  /** Oldest first. */
  get notLoaded(): RatingRequest[] {
    return [...this.sent, ...this.outbox.requests];
  }

  get hasUnsaved(): boolean {
    return this.waitingKeys > 0 || this.outbox.requests.length > 0;
  }

  /** Steps run one after another, so a key pressed while the next run loads is neither lost nor misplaced. */
  inTurn(step: () => unknown): Promise<void> {
    this.openSteps++;
    return this.enqueue(async () => {
      try {
        await step();
      } finally {
        this.openSteps--;
      }
    });
  }

  /** For a key that needs no answer. It waits for a step that may lead to another run, but never for a save. */
  withoutDelay(key: () => unknown): void {
    if (this.openSteps === 0) {
      key();
      this.onChange();
      return;
    }
    this.waitingKeys++;
    this.inTurn(() => {
      this.waitingKeys--;
      key();
    });
  }

  private syncInBackground(): Promise<void> {
    this.nextSync ??= this.enqueue(() => {
      this.nextSync = null;
      return this.sync();
    });
    return this.nextSync;
  }

  private enqueue(step: () => unknown): Promise<void> {
    this.tail = this.tail
      .then(step)
      .catch((error) => {
        if (error instanceof Refusal) this.outcome = { failed: error.code };
        // Whatever failed to load is loaded by the next sync.
        else [this.trouble, this.revision] = [error, null];
      })
      .then(() => this.onChange());
    return this.tail;
  }

  private async request<Answer>(path: string, init?: RequestInit, held?: string): Promise<Answer> {
    const address = new URL(`/api/${path}`, this.browser.location.href);
    address.searchParams.set('token', this.token);
    if (this.rater !== null) address.searchParams.set('rater', this.rater);
    if (held !== undefined) address.searchParams.set('held', held);
    const [ok, answer] = await this.browser
      .fetch(address, init)
      .then(async (response) => [response.ok, await response.json()])
      .catch(() => Promise.reject(new Trouble()));
    if (ok) return answer;
    throw answer.refused ? new Refusal(answer.refused) : new Trouble(answer.trouble);
  }

  async get<Answer>(path: string): Promise<Answer> {
    const held = this.lists.get(path);
    const answer = await this.request<Partial<ListPatch> | null>(path, undefined, held?.tag ?? '');
    if (!answer?.tag || !answer.patch) return answer as Answer;
    const items = answer.patch.map((part) => (typeof part === 'number' ? held?.items[part] : part));
    this.lists.set(path, { tag: answer.tag, items });
    return items as Answer;
  }

  private post(path: string, body: object): Promise<Step | null> {
    const headers = { 'Content-Type': 'application/json' };
    return this.request(path, { method: 'POST', headers, body: JSON.stringify({ rater: this.rater, ...body }) });
  }

  private async sendUnsaved(): Promise<void> {
    for (const request of this.outbox.requests) {
      try {
        const step = await this.post('ratings', request);
        this.sent.push(request);
        // A first score shows in the rubric. One that replaces another is said in words.
        if (step?.scores?.some(({ from }) => from !== null)) this.outcome = { saved: step };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.refused.set(request.id, { request, code: error.code });
      }
      this.outbox.remove(request);
    }
  }

  /** Saves what is unsaved, and brings the page up to date with the study. */
  async sync(): Promise<void> {
    await this.sendUnsaved();
    const revision = await this.get<string>('revision');
    if (revision !== this.revision) {
      const setup = await this.get<Setup>('setup');
      this.rater = setup.rater;
      const loaded = await Promise.all([...this.followers].map((follow) => follow()));
      // All at once: a page that is half up to date would invite a decision on what is no longer there.
      const known = new Set((this.setup ?? setup).uncounted.map(({ key }) => key));
      for (const { key } of setup.uncounted) if (!known.has(key)) this.stoppedCounting.add(key);
      [this.setup, this.revision] = [setup, revision];
      for (const show of loaded) show();
    }
    [this.trouble, this.sent] = [null, []];
  }

  /** Takes its own turn, and only if there is something to do: a page that is left alone is not drawn again. */
  async look(): Promise<void> {
    const revision = await this.get<string>('revision').catch(() => undefined);
    if (revision !== this.revision || this.trouble || this.outbox.requests.length > 0) await this.syncInBackground();
  }

  changeRater(rater: string): Promise<void> {
    [this.rater, this.revision, this.undoing, this.outcome] = [rater, null, null, null];
    return this.sync();
  }

  /** Keeps it at once, in or out of turn, and saves it in the background. */
  rate(request: Omit<RatingRequest, 'rater'>): void {
    [this.undoing, this.outcome] = [null, null];
    this.outbox.add({ ...request, rater: this.rater ?? '' });
    this.syncInBackground();
    this.onChange();
  }

  /** Unlike a score, a decision or an undo never waits for the server to come back: by then nobody would expect it. */
  private async nowOrNever(work: () => Promise<void>): Promise<void> {
    this.outcome = null;
    try {
      await this.sendUnsaved();
      await work();
    } catch (error) {
      this.outcome = { failed: error instanceof Refusal ? error.code : 'offline' };
    }
    await this.sync();
  }

  /** Takes its own turn. While one is under way the page still shows the state before it, so a second is dropped. */
  async decide(path: 'edits' | 'adjudications', body: object, onSaved?: (step: Step | null) => void): Promise<void> {
    if (this.isDeciding) return;
    [this.isDeciding, this.undoing] = [true, null];
    await this.inTurn(async () => {
      let tell = (): void => {};
      try {
        await this.nowOrNever(async () => {
          const step = await this.post(path, { ...body, id: crypto.randomUUID() });
          tell = () => {
            this.outcome = step && { saved: step };
            onSaved?.(step);
          };
        });
      } finally {
        // Only now, since whoever reads "Saved" goes on to the next decision.
        this.isDeciding = false;
        tell();
      }
    });
  }

  /** Takes back the rater's last action, in whichever tab it was, and returns it. */
  async undo(): Promise<Step | null> {
    let undone: Step | null = null;
    await this.nowOrNever(async () => {
      // If the answer was lost, the next try must be for the same action and not for the one before.
      const action = this.undoing ?? (await this.get<number | null>('last-action'));
      this.undoing = null;
      try {
        undone = action === null ? null : await this.post('undo', { action });
      } catch (error) {
        if (error instanceof Trouble) this.undoing = action;
        throw error;
      }
      this.outcome = undone ? { undone } : { failed: 'nothing_to_undo' };
    });
    return undone;
  }
}
