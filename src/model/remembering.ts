/** Computes each key's value once. Where there may be no end to the keys, it starts afresh after `most` of them. */
export function remembering<Key, Value>(compute: (key: Key) => Value, most = Infinity): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      value = compute(key);
      if (known.size >= most) known.clear();
      known.set(key, value);
    }
    return value;
  };
}

/** Computes each object's value once, and holds it no longer than the object lives. */
export function rememberingWeakly<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** The value under a key, which is made and kept if there is none. */
export function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Value;
}

/** Tells how often it was given a name before. */
export function counter(): (name: string) => number {
  const counts = new Map<string, number>();
  return (name) => counts.set(name, (counts.get(name) ?? -1) + 1).get(name) as number;
}
