import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { ZodError } from 'zod';
import { activeRules } from '../policy/index.js';
import type { Desk } from './desk.js';
import { disagreements } from './disagreements.js';
import { saveEdits } from './edits.js';
import { throughLens } from './episodes.js';
import { findingsView } from './findings.js';
import { listPatcher } from './list-patch.js';
import { Refusal } from './refusal.js';
import { adjudicationRequest, editsRequest, raterName, ratingRequest, undoRequest } from './requests.js';
import { saveAdjudication, saveRating } from './save-rating.js';
import { runView, scoringQueue } from './scoring.js';
import { lastActionOf, stepOf, undoStep } from './steps.js';
import { timeline } from './timeline.js';
import { uncountedRatings } from './uncounted.js';
import type { Setup } from './views.js';

const LARGEST_REQUEST_BYTES = 2 ** 20;

function setupOf(desk: Desk, rater: string): Setup {
  const { lens, study } = desk;
  return {
    language: study.language,
    blind: lens.blind,
    rater,
    dimensions: study.rubric.dimensions.map(({ id, title, anchors }) => ({ id, title, anchors })),
    tasks: study.tasks.map(({ id, title }) => ({ id, title: throughLens(title, lens) })),
    rules: activeRules(study.policy)
      .filter(({ reads }) => reads === 'agent')
      .map(({ id, title, kind }) => ({ id, title: throughLens(title, lens), isCore: kind === 'core' })),
    uncounted: uncountedRatings(desk, rater),
  };
}

/** The page's own routes. They change with it, and are no interface for other programs. */
export function createApi(desk: Desk, defaultRater: string): Hono {
  const api = new Hono();
  api.use(
    bodyLimit({ maxSize: LARGEST_REQUEST_BYTES, onError: (context) => context.json({ refused: 'too_long' }, 413) }),
  );

  const patch = listPatcher();
  const show = (path: string, view: (rater: string, context: Context) => unknown): unknown =>
    api.get(path, async (context) => {
      const [rater, held] = [raterName.parse(context.req.query('rater') ?? defaultRater), context.req.query('held')];
      const answer = await desk.inTurn(async () => view(rater, context) as object);
      return context.json(Array.isArray(answer) && held !== undefined ? patch(answer, held) : answer);
    });
  show('/revision', () => desk.revision);
  show('/setup', (rater) => setupOf(desk, rater));
  show('/queue', (rater) => scoringQueue(desk, rater));
  show('/runs/:id', (rater, context) => runView(desk, context.req.param('id') ?? '', rater));
  show('/timeline', () => timeline(desk));
  show('/findings', () => findingsView(desk));
  show('/disagreements', (rater) => disagreements(desk, rater));
  show('/last-action', (rater) => lastActionOf(desk, rater)?.number ?? null);

  // Each answers with the step that it saved or undid.
  const save = (path: string, write: (body: unknown) => Promise<number | null>): unknown =>
    api.post(path, async (context) => {
      const body = await context.req.json();
      return context.json(await desk.inTurn(async () => stepOf(desk, await write(body))));
    });
  save('/ratings', (body) => desk.write(() => saveRating(desk, ratingRequest.parse(body))));
  save('/adjudications', (body) => desk.write(() => saveAdjudication(desk, adjudicationRequest.parse(body))));
  save('/edits', (body) => desk.write(() => saveEdits(desk, editsRequest.parse(body))));
  save('/undo', async (body) => {
    const { rater, action } = undoRequest.parse(body);
    await desk.write(() => undoStep(desk, rater, action));
    return action;
  });

  api.onError((error, context) => {
    if (error instanceof Refusal) return context.json({ refused: error.code }, 409);
    if (error instanceof ZodError || error instanceof SyntaxError) return context.json({ refused: 'unreadable' }, 400);
    // Such as a locked database, a full disk or a half-edited study file. The page keeps its work, and tries again.
    return context.json({ trouble: desk.blindTrouble(error.message) }, 503);
  });
  return api;
}
