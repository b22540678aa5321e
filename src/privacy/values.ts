import { isObject, type JsonObject } from '../model/json.js';
import { counter, remembering } from '../model/remembering.js';
import { isMasked, kindOfField } from './labelled.js';
import { type Kind, placeholder } from './spans.js';

export const MOST_NAMES_REMEMBERED = 10_000;

const NUMBER_LIKE = /^[+(\d][\d ().-]{7,24}$/;

/** Masks parsed JSON, such as a tool's arguments. What needs no change is returned as the same object. */
export function createValueMasker(maskText: (text: string) => string): (value: unknown) => unknown {
  // Calls repeat a few field names endlessly.
  const kindOf = remembering(kindOfField, MOST_NAMES_REMEMBERED);
  const maskField = remembering(maskText, MOST_NAMES_REMEMBERED);

  function maskScalar(value: string | number, field: string, secret: Kind | null): string | number {
    const text = String(value);
    if (secret) return text === '' || isMasked(text) ? value : placeholder(secret);
    if (!NUMBER_LIKE.test(text)) return typeof value === 'string' ? maskText(value) : value;
    // The field's name says what a number is: `phone`, `order_id`.
    const masked = maskText(`${field}:\t${text}`).split('\t').at(-1) ?? text;
    return masked === text ? value : masked;
  }

  function maskObject(object: JsonObject, secret: Kind | null): JsonObject {
    const fields = Object.keys(object);
    const values = fields.map((field) => mask(object[field], field, secret ?? kindOf(field)));
    if (fields.every((field, index) => values[index] === object[field] && maskField(field) === field)) return object;
    const countUse = counter();
    const renamed = fields.map((field, index) => {
      // Two names may get one placeholder, and neither value may be lost.
      const name = maskField(field);
      const use = countUse(name) + 1;
      return [use === 1 ? name : `${name} (${use})`, values[index]];
    });
    return Object.fromEntries(renamed);
  }

  function mask(value: unknown, field: string, secret: Kind | null): unknown {
    if (typeof value === 'string' || typeof value === 'number') return maskScalar(value, field, secret);
    if (isObject(value)) return maskObject(value, secret);
    if (!Array.isArray(value)) return value;
    const items = value.map((item) => mask(item, field, secret));
    return items.some((item, index) => item !== value[index]) ? items : value;
  }

  return (value) => mask(value, '', null);
}
