import { isDeepStrictEqual } from 'node:util';
import type { PlanChange } from '../../analysis/types.js';
import { isObject, type JsonObject } from '../../model/json.js';

// A report holds none of her requests from outside the runs.
const COUNTED_ONLY = /\.examples$/;

const nameOf = (item: unknown): unknown => (isObject(item) ? (item.id ?? item.measure) : undefined);

/** A list of things with ids is compared by id. */
function byName(value: unknown): JsonObject | null {
  if (!Array.isArray(value)) return isObject(value) ? value : null;
  const names = value.map(nameOf);
  if (names.includes(undefined) || new Set(names).size < names.length) return null;
  return Object.fromEntries(value.map((item) => [nameOf(item), item]));
}

const isLocalized = (value: unknown): value is { en: string; ko: string } =>
  isObject(value) && typeof value.en === 'string' && typeof value.ko === 'string';

function shown(key: string, value: unknown): PlanChange['now'] {
  if (value === undefined || value === null) return null;
  if (Array.isArray(value)) {
    return COUNTED_ONLY.test(key) ? value.length : value.map((item) => (isObject(item) ? JSON.stringify(item) : item));
  }
  if (isLocalized(value)) return value.en === value.ko ? value.en : `${value.en} / ${value.ko}`;
  return isObject(value) ? String(nameOf(value) ?? JSON.stringify(value)) : (value as PlanChange['now']);
}

/** Between two plans as JSON gives them. */
export function changesBetween(locked: unknown, now: unknown, key = ''): PlanChange[] {
  if (isDeepStrictEqual(locked, now)) return [];
  const [then, today] = [byName(locked), byName(now)];
  if (!then || !today || isLocalized(now)) return [{ key, locked: shown(key, locked), now: shown(key, now) }];
  const names = [...new Set([...Object.keys(then), ...Object.keys(today)])];
  return names.flatMap((name) => changesBetween(then[name], today[name], key === '' ? name : `${key}.${name}`));
}
