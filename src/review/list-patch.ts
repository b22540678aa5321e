import { randomUUID } from 'node:crypto';
import type { ListPatch } from './views.js';

const LISTS_REMEMBERED = 16;

/** A score or a split changes few of a list's thousands of items. Those that are the same objects are not sent again. */
export function listPatcher(): (items: readonly object[], held: string) => ListPatch {
  const sent = new Map<string, readonly object[]>();
  return (items, held) => {
    const places = new Map<object, number>();
    for (const item of sent.get(held) ?? []) places.set(item, places.size);
    const tag = randomUUID();
    sent.delete(held);
    sent.set(tag, items);
    if (sent.size > LISTS_REMEMBERED) sent.delete(sent.keys().next().value as string);
    return { tag, patch: items.map((item) => places.get(item) ?? item) };
  };
}
