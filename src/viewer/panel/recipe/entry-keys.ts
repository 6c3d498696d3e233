import { useRef } from 'preact/hooks';

interface Known {
  readonly key: number;
  readonly text: string;
}

/** Moving a layer changes its `variant`, and it is still the same layer. */
function textOf(entry: unknown): string {
  return JSON.stringify(entry, (key, value: unknown) => (key === 'variant' ? undefined : value));
}

/**
 * A key for each entry of a list that stays with it when it is moved, so that its controls keep their focus and stay
 * open or shut. Entries have no names to go by. So an unchanged one is found by its content, and the rest go in order.
 */
export function useEntryKeys(entries: readonly unknown[]): number[] {
  const last = useRef<{ known: Known[]; issued: number }>({ known: [], issued: 0 }).current;
  const texts = entries.map(textOf);
  const free = new Set(last.known);
  const take = (known: Known | undefined): Known | undefined => (known && free.delete(known) ? known : undefined);
  last.known = texts
    .map((text, index) => (last.known[index]?.text === text ? take(last.known[index]) : undefined))
    .map((found, index) => found ?? take([...free].find(({ text }) => text === texts[index])))
    .map((found, index) => ({ key: (found ?? take([...free][0]))?.key ?? last.issued++, text: texts[index] }));
  return last.known.map(({ key }) => key);
}
