import { attempt } from './attempt.js';

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const asText = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

export const asNumber = (value: unknown): number | undefined =>
  typeof value === 'number' && Number.isFinite(value) ? value : undefined;

/** A string that is not empty, or a number as a string. */
export const asName = (value: unknown): string | undefined =>
  typeof value === 'number' ? String(value) : asText(value) || undefined;

/** An empty object for anything else, so that a missing level reads as missing fields. */
export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});

export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const objectsIn = (value: unknown): JsonObject[] => asList(value).filter(isObject);

/** Undefined for text that is not JSON. */
export const tryParseJson = (text: string): unknown => attempt(() => JSON.parse(text));

export function nestsDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((child) => nestsDeeperThan(child, depth - 1));
}

/** JSON by which settings are compared: it also tells patterns apart, which JSON itself writes as `{}`. */
export const spelledOut = (settings: object): string =>
  JSON.stringify(settings, (_, value) => (value instanceof RegExp ? String(value) : value));
