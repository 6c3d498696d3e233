import { middleOf, spacingOf, type Layout } from '../../gpu/clipmap/layout.js';
import { grown, perAxis, type Pair, type Patch } from '../../gpu/clipmap/patch.js';
import type { Vec3 } from '../../vec3.js';
import type { BoxTest, ViewBounds } from '../frustum.js';

/** Where the levels lie. */
export interface Focus {
  readonly place: Pair;
  /** No ground counts as nearer than this, in cells of the finest level. */
  readonly altitude: number;
  /** Finer levels than this have wholly become it, and are neither computed nor drawn. */
  readonly finest: number;
}

/** A rectangle of a level that is drawn, or left out, as one. */
export interface ClipmapChunk {
  readonly level: number;
  readonly middle: Pair;
  readonly first: Pair;
  readonly last: Pair;
}

/** Chunks between a level's border and its hole. The hole, where the finer level goes, is twice as many across. */
const RING = 3;

/** In cells. It holds stitched triangles, and the cells of the next level under all that a level needs. */
const SEEN_MARGIN = 4;

export const CHUNKS_PER_LEVEL = (4 * RING) ** 2;

/** The most vertices along a chunk's side. */
export function chunkSide({ half }: Layout): number {
  return Math.ceil((half / 2 + 1) / RING) + 1;
}

/** For a flat chunk: triangles from its middle to every edge of its border, so that it meets its neighbours exactly. */
export function fanIndices(side: number, perRow: number): number[] {
  const last = side - 1;
  const middle = (last >> 1) * (perRow + 1);
  const sides = [
    [0, perRow],
    [last * perRow, 1],
    [last * (perRow + 1), -perRow],
    [last, -1],
  ];
  return sides.flatMap(([first, step]) =>
    Array.from({ length: last }, (_, n) => [middle, first + n * step, first + (n + 1) * step]).flat(),
  );
}

/** The vertices of a level that a view from over `place` needs. */
export function seenOf(layout: Layout, level: number, place: Pair, { low, high }: ViewBounds): Patch {
  const at = (axis: number, share: number): number =>
    place[axis] / spacingOf(layout, level) + share * (layout.half + 1);
  const first = perAxis((axis) => Math.floor(at(axis, low[axis])));
  const size = perAxis((axis) => Math.ceil(at(axis, high[axis])) + 1 - first[axis]);
  return grown({ level, first, size }, SEEN_MARGIN);
}

/** The vertices at which a level is cut along one axis. The hole's middle is up to a cell off the level's own. */
function cutsAlong(half: number, middle: number, holeMiddle: number): number[] {
  const marks = [middle - half, holeMiddle - half / 2, holeMiddle, holeMiddle + half / 2, middle + half];
  const cuts = [marks[0]];
  for (let mark = 0; mark < 4; mark++)
    for (let n = 1; n <= RING; n++) cuts.push(marks[mark] + Math.round(((marks[mark + 1] - marks[mark]) * n) / RING));
  return cuts;
}

/** The chunks that may show from `eye`, nearest level first. No ground is further than `bound` from height 0. */
export function chunksInView(
  layout: Layout,
  { place, finest }: Focus,
  { eye, bound, mayShow }: { eye: Vec3; bound: number; mayShow: BoxTest },
): ClipmapChunk[] {
  const chunks: ClipmapChunk[] = [];
  const overHole = (index: number): boolean => index >= RING && index < 3 * RING;
  for (let level = finest; level < layout.levels; level++) {
    const spacing = spacingOf(layout, level);
    const middle = middleOf(layout, level, place);
    const finer = middleOf(layout, level - 1, place);
    const [columns, rows] = [0, 1].map((axis) => cutsAlong(layout.half, middle[axis], finer[axis] / 2));
    for (let j = 0; j < 4 * RING; j++) {
      for (let i = 0; i < 4 * RING; i++) {
        if (level > finest && overHole(i) && overHole(j)) continue;
        // Stitching can move a vertex back by a cell.
        const low: Vec3 = [(columns[i] - 1) * spacing - eye[0], -bound - eye[1], (rows[j] - 1) * spacing - eye[2]];
        const high: Vec3 = [columns[i + 1] * spacing - eye[0], bound - eye[1], rows[j + 1] * spacing - eye[2]];
        if (mayShow(low, high))
          chunks.push({ level, middle, first: [columns[i], rows[j]], last: [columns[i + 1], rows[j + 1]] });
      }
    }
  }
  return chunks;
}
