import type { Source, Term } from './source.js';

function frozenSource(source: Source): Source {
  if (!source.moving) return source;
  const { factors } = source;
  return {
    ...source,
    moving: false,
    cellsAt: (x, y, z) => source.cellsAt(x, y, z, 0),
    travel: () => source.travel(0),
    at: (x, y, z, _, slope) => source.at(x, y, z, 0, slope),
    add: source.add && ((points, _, ...rest) => source.add?.(points, 0, ...rest)),
    addTile: source.addTile && ((tile, _, ...rest) => source.addTile?.(tile, 0, ...rest)),
    factors: factors && { ...factors, over: (xs, _, rows) => factors.over(xs, 0, rows) },
  };
}

/** The term as it is at time 0, at every time. */
export function frozen(term: Term): Term {
  return { ...term, source: frozenSource(term.source) };
}
