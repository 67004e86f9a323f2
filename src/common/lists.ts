export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export function chunksOf<Item>(items: readonly Item[], size: number): Item[][] {
  return times(Math.ceil(items.length / size), (chunk) => items.slice(chunk * size, (chunk + 1) * size));
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function mapValues<From, To>(
  record: Record<string, From>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

/** True for `{}` literals and parsed mappings; false for lists, typed arrays and class instances. */
export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

export function once<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

/** Numbers distinct keys from 0, in the order in which they first come. */
export function numberFor<Key>(numbers: Map<Key, number>, key: Key): number {
  return numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
}

/** For each row of these columns, the number of its combination of values, from 0. */
export function combinations(columns: readonly ArrayLike<number>[]): Int32Array {
  const numbers = new Int32Array(columns[0].length);
  for (const column of columns) {
    const [values, pairs] = [new Map<number, number>(), new Map<number, number>()];
    for (let row = 0; row < numbers.length; row++) {
      numbers[row] = numberFor(pairs, numbers[row] * numbers.length + numberFor(values, column[row]));
    }
  }
  return numbers;
}

/** The first entry with the largest value. */
export function heaviestEntry<Key>(weights: ReadonlyMap<Key, number>): [Key, number] {
  return [...weights].reduce((best, next) => (next[1] > best[1] ? next : best));
}
