import { useRef } from 'preact/hooks';

const texts = new WeakMap<object, string>();

/** Moving a layer changes its `variant`, and it is still the same layer. */
function textOf(entry: object): string {
  const text =
    texts.get(entry) ?? JSON.stringify(entry, (key, value: unknown) => (key === 'variant' ? undefined : value));
  texts.set(entry, text);
  return text;
}

/**
 * For each entry of a list, its index in the list as it was before, if it was there. Names need not be given or differ.
 * So an unchanged entry is found by its content, and the rest go in order.
 */
export function originsOf(entries: readonly object[], before: readonly object[]): (number | undefined)[] {
  const [now, old] = [entries.map(textOf), before.map(textOf)];
  const free = new Set(old.keys());
  const take = (index: number | undefined): number | undefined =>
    index !== undefined && free.delete(index) ? index : undefined;
  return now
    .map((text, index) => (old[index] === text ? take(index) : undefined))
    .map((found, index) => found ?? take([...free].find((each) => old[each] === now[index])))
    .map((found) => found ?? take([...free][0]));
}

/** A key for each entry that stays with it when it is moved, so that its controls keep their focus and stay open or shut. */
export function useEntryKeys(entries: readonly object[]): number[] {
  const last = useRef({ entries: [] as readonly object[], keys: [] as number[], issued: 0 }).current;
  last.keys = originsOf(entries, last.entries).map((from) => (from === undefined ? last.issued++ : last.keys[from]));
  last.entries = entries;
  return last.keys;
}
