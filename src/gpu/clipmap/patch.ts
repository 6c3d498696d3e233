export type Pair = readonly [number, number];

/** A rectangle of one level's vertices. */
export interface Patch {
  readonly level: number;
  readonly first: Pair;
  readonly size: Pair;
}

export function perAxis(valueAt: (axis: 0 | 1) => number): Pair {
  return [valueAt(0), valueAt(1)];
}

/** With `margin` more vertices on every side. A negative one shrinks it. */
export function grown({ level, first, size }: Patch, margin: number): Patch {
  return { level, first: perAxis((axis) => first[axis] - margin), size: perAxis((axis) => size[axis] + 2 * margin) };
}

/** The least patch that holds this one, both where it is and moved by `shift`. */
export function swept({ level, first, size }: Patch, shift: Pair): Patch {
  return {
    level,
    first: perAxis((axis) => first[axis] + Math.min(0, Math.floor(shift[axis]))),
    size: perAxis((axis) => size[axis] + Math.ceil(Math.abs(shift[axis]))),
  };
}

/** What two patches of a level share, given that they meet. */
export function overlap(a: Patch, b: Patch): Patch {
  const first = perAxis((axis) => Math.max(a.first[axis], b.first[axis]));
  const size = perAxis((axis) => Math.min(a.first[axis] + a.size[axis], b.first[axis] + b.size[axis]) - first[axis]);
  return { level: a.level, first, size };
}

export function contains(outer: Patch, inner: Patch): boolean {
  return overlap(outer, inner).size.every((length, axis) => length === inner.size[axis]);
}

/** The parts of a square window that the one before it did not cover: none, a strip for each axis, or all of it. */
export function entered(before: Patch | undefined, now: Patch, step: number): Patch[] {
  if (!before) return [now];
  const { level, first, size } = now;
  const moves = [first[0] - before.first[0], first[1] - before.first[1]];
  if (moves.some((move) => Math.abs(move) > step)) return [now];
  const start = (axis: number): number => first[axis] + (moves[axis] > 0 ? size[axis] - step : 0);
  const strips: Patch[] = [
    { level, first: [start(0), first[1]], size: [step, size[1]] },
    { level, first: [first[0], start(1)], size: [size[0], step] },
  ];
  return strips.filter((_, axis) => moves[axis] !== 0);
}
