import { clamp, mix, ONE } from './integers.js';
import type { Law } from './law.js';

/** A rectangle of one level's nodes. */
export interface NodeWindow {
  readonly left: number;
  readonly top: number;
  readonly columns: number;
  readonly rows: number;
}

/** What is read of a node. */
export const SHOWN = ['flow', 'height', 'water', 'cover'] as const;
/** What the next level needs too. */
export const KEPT = [...SHOWN, 'surface', 'input', 'steepness', 'rock', 'floor', 'lake'] as const;
export const PLANES = [...KEPT, 'goal', 'slopes', 'hash', 'nextSurface', 'nextFlow', 'upsampled'] as const;

/** How many of the planes a level's tiles hold. */
export function planesKept(level: number): number {
  return (level ? KEPT : SHOWN).length;
}

export type Plane = (typeof PLANES)[number];

/** A window's integers, plane after plane. docs/erosion-method.md says what each plane holds. */
export type Sheet<Name extends Plane = Plane> = NodeWindow & { readonly words: Int32Array } & Record<Name, Int32Array>;
export type Parent = Sheet<(typeof KEPT)[number]>;

/** A sheet at the start of `words`. */
export function sheetOf<Name extends Plane>(area: NodeWindow, names: readonly Name[], words: Int32Array): Sheet<Name> {
  const size = area.columns * area.rows;
  const planes = names.map((name, index) => [name, words.subarray(index * size, (index + 1) * size)]);
  // Keys in a fixed order give every sheet one shape, which keeps the passes' loops fast.
  const { left, top, columns, rows } = area;
  return Object.assign({ left, top, columns, rows, words }, Object.fromEntries(planes)) as Sheet<Name>;
}

/** A node's flow is its drained cells × 16 + the direction that it drains in. */
export const NOWHERE = 8;
export const MOST_AREA = 2 ** 24 - 1;
export const STEP_X = Int32Array.of(1, 1, 0, -1, -1, -1, 0, 1, 0);
export const STEP_Z = Int32Array.of(0, 1, 1, 1, 0, -1, -1, -1, 0);

/** How far a node lies inside a floor or a river is held to this many 256ths of a cell, either way. */
export const FLOOR_RANGE = 16 * ONE;

/** The logarithms of the drops that a node may keep on a hillside and in a gully, in one word. */
export function packSlopes(hill: number, gully: number): number {
  return (clamp(hill, 0, 28 * ONE) << 16) | clamp(gully, 0, 64 * ONE);
}

/** The lowest of a plane within `reach` nodes of one. */
export function lowestAround(plane: Int32Array, at: number, columns: number, reach: number): number {
  let lowest = plane[at];
  for (let z = -reach; z <= reach; z++)
    for (let x = -reach; x <= reach; x++) lowest = Math.min(lowest, plane[at + z * columns + x]);
  return lowest;
}

/** The direction to the largest of the neighbours that drain to a node. */
export function upstreamOf(flow: Int32Array, at: number, columns: number): number {
  let largest = 0;
  let upstream = NOWHERE;
  for (let way = 0; way < 8; way++) {
    const other = flow[at + STEP_Z[way] * columns + STEP_X[way]];
    if ((other & 15) === (way ^ 4) && other > largest) {
      largest = other;
      upstream = way;
    }
  }
  return upstream;
}

/** Nodes by which a parent's window exceeds its child's on each side. */
export const PARENT_MARGIN = 2;

export function grown({ left, top, columns, rows }: NodeWindow, margin: number): NodeWindow {
  return { left: left - margin, top: top - margin, columns: columns + 2 * margin, rows: rows + 2 * margin };
}

/** The nodes of the next coarser level that a window with even sides is made from. */
export function parentWindow({ left, top, columns, rows }: NodeWindow): NodeWindow {
  return grown({ left: left / 2, top: top / 2, columns: columns / 2, rows: rows / 2 }, PARENT_MARGIN);
}

/** A node's index within the land's period, if it has one. */
export function wrapped(index: number, period: number): number {
  return period ? ((index % period) + period) % period : index;
}

export function hashNodes({ left, top, columns, rows, hash }: Sheet, { key, period }: Law): void {
  const across = Int32Array.from({ length: columns }, (_, x) => Math.imul(wrapped(left + x, period), 0x8da6b343));
  for (let z = 0; z < rows; z++) {
    const row = mix(key ^ wrapped(top + z, period));
    for (let x = 0; x < columns; x++) hash[z * columns + x] = mix((row + across[x]) | 0);
  }
}

/** The least window that holds them all. */
export function windowAround(windows: readonly NodeWindow[]): NodeWindow {
  const left = Math.min(...windows.map((each) => each.left));
  const top = Math.min(...windows.map((each) => each.top));
  const columns = Math.max(...windows.map((each) => each.left + each.columns)) - left;
  return { left, top, columns, rows: Math.max(...windows.map((each) => each.top + each.rows)) - top };
}
