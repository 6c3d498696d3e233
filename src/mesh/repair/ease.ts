// Takes back as much of a displacement as it must, and no more. It works on the result, so it serves every kind of relief.
import * as z from 'zod';
import { InputError } from '../../errors.js';
import { validate } from '../../recipe/validate.js';
import {
  boxOf,
  checkMesh,
  countOnes,
  float32Origin,
  inPrecisionOf,
  type Floats,
  type Geometry,
  type Mesh,
  type Reshaped,
} from '../mesh.js';
import { longList, requireEach } from '../options.js';
import { shareWithCopies } from '../weld.js';
import { surfaceMoved } from './copies.js';
import { trianglesCross } from './cross.js';
import { forEachCrossing, searchAgain, searchOf, SHALLOW } from './crossings.js';
import { axisEnds, endsOf, keepsAny, keptTriangles, limitAtEnds, type KeepOptions } from './keep.js';
import { Room } from './room.js';
import { pinSharpEdges, unitNormals } from './sharp-edges.js';
import { buildTree, fitBoxes, inFloat32, type Boxes, type Tree } from './tree.js';
import { limitAtWalls } from './walls.js';

export interface EaseOptions extends KeepOptions {
  /** Whether to ease off at sharp edges, thin walls and contacts, until no triangle crosses another. Default true. */
  repair?: boolean;
}

export interface Eased {
  readonly positions: Float64Array;
  /** The share of its relief that each vertex keeps. */
  readonly weights: Float32Array;
  /** With `repair`: what no easing could part. */
  readonly left?: Meetings;
}

/** The triangles that meet another where neither has moved. */
export interface Meetings {
  readonly crossingTriangles: number;
  /** Those that only dip into it, as rounding makes surfaces do that touch. */
  readonly touchingTriangles: number;
}

/** Of the diagonal: float64's rounding, in the test of a pair. */
const EXACT = 1e-13;

/** Where triangles still cross, their relief is halved this often, and then taken away. */
const HALVINGS = 4;

/** The relief is scaled as a whole to fit its room, but a peak over this many times its RMS is scaled on its own. */
const USUAL_PEAK = 3;

/** A displacement, and the room that it is being fitted into. */
class Fit {
  readonly room: Room;
  readonly heights: Float64Array;
  readonly most: number;
  readonly positions: Float64Array;
  readonly weights: Float32Array;
  readonly #before: Floats;
  readonly #after: Floats;
  readonly #usual: number;

  constructor(surface: Geometry, after: Floats) {
    const before = (this.#before = surface.positions);
    const heights = (this.heights = new Float64Array(before.length / 3));
    let [most, squares] = [0, 0];
    for (let vertex = 0, at = 0; at < before.length; vertex++, at += 3) {
      const squared =
        (after[at] - before[at]) ** 2 + (after[at + 1] - before[at + 1]) ** 2 + (after[at + 2] - before[at + 2]) ** 2;
      most = Math.max(most, (heights[vertex] = Math.sqrt(squared)));
      squares += squared;
    }
    this.most = most;
    this.#usual = Math.min(most, USUAL_PEAK * Math.sqrt(squares / heights.length));
    this.#after = after;
    this.room = new Room(surface, most);
    this.positions = new Float64Array(after);
    this.weights = new Float32Array(heights.length).fill(1);
  }

  /** Limits a vertex to a share of the relief that it has now. */
  weaken(vertex: number, share: number): void {
    this.room.limit(vertex, share * this.weights[vertex] * Math.max(this.#usual, this.heights[vertex]));
  }

  /** Moves the vertices to fit the limits so far, and marks those that moved. */
  settle(): Uint8Array {
    this.room.spread();
    const { weights, heights, positions } = this;
    const [before, after, { lengths }] = [this.#before, this.#after, this.room];
    const moved = new Uint8Array(weights.length);
    for (let vertex = 0; vertex < weights.length; vertex++) {
      const weight = Math.fround(lengths[vertex] / Math.max(this.#usual, heights[vertex]));
      if (!(weight < weights[vertex])) continue;
      weights[vertex] = weight;
      moved[vertex] = 1;
      for (let at = 3 * vertex; at < 3 * vertex + 3; at++)
        positions[at] = before[at] + weight * (after[at] - before[at]);
    }
    return moved;
  }
}

/**
 * Weakens the relief wherever triangles cross, until none do but those that have not moved. Every round takes some relief
 * away, and the later ones take all of it, so this ends.
 */
function uncross(fit: Fit, tree: Tree, origin: readonly number[], diagonal: number, spare: Boxes): Meetings {
  const { corners } = tree;
  const [met, crossed] = [new Uint8Array(tree.order.length), new Uint8Array(tree.order.length)];
  let search = searchOf(tree, inFloat32(fit.positions, origin), EXACT * diagonal, spare);
  for (let round = 0; ; round++) {
    let isDone = true;
    forEachCrossing(search, (one, other) => {
      const vertices = [...corners.subarray(3 * one, 3 * one + 3), ...corners.subarray(3 * other, 3 * other + 3)];
      if (fit.most > 0 && vertices.some((vertex) => fit.weights[vertex] > 0)) {
        for (const vertex of vertices) fit.weaken(vertex, round < HALVINGS ? 0.5 : 0);
        isDone = false;
        return;
      }
      met[one] = met[other] = 1;
      if (trianglesCross(search.positions, corners, one, other, SHALLOW * diagonal)) crossed[one] = crossed[other] = 1;
    });
    if (isDone)
      return { crossingTriangles: countOnes(crossed), touchingTriangles: countOnes(met) - countOnes(crossed) };
    const moved = fit.settle();
    search = searchAgain(search, inFloat32(fit.positions, origin), moved);
  }
}

/** Crossings are looked for in float32, measured from `origin`. By default that is where a GLB would measure from. */
export function eased(mesh: Mesh, after: Floats, options: EaseOptions, origin?: readonly number[]): Eased {
  const surface = surfaceMoved(checkMesh(mesh), after);
  const box = boxOf(surface.positions);
  const positions = inFloat32(surface.positions, box.center);
  const tree = options.repair ? buildTree({ positions, indices: surface.indices }) : undefined;
  const ordered = { positions: surface.positions, indices: tree?.corners ?? surface.indices };
  const fit = new Fit(ordered, after);
  if (keepsAny(options)) {
    const kept = keptTriangles(mesh, options);
    for (let at = 0; at < surface.indices.length; at++) if (kept[(at / 3) | 0]) fit.room.limit(surface.indices[at], 0);
    limitAtEnds(surface, after, fit.heights, endsOf(surface.positions, options.keepFlat), fit.room);
  }
  let left: Meetings | undefined;
  if (tree) {
    const boxes = fitBoxes(tree, positions);
    const normals = unitNormals(ordered);
    pinSharpEdges(ordered, normals, fit.room);
    limitAtWalls({ tree, positions, boxes, normals }, fit.most, fit.room);
    fit.settle();
    origin ??= float32Origin(box);
    left = uncross(fit, tree, origin, box.diagonal, boxes);
  } else fit.settle();
  return {
    positions: shareWithCopies(surface, fit.positions, 3),
    weights: shareWithCopies(surface, fit.weights, 1),
    left,
  };
}

const optionsSchema = z.strictObject({
  repair: z.boolean().default(true),
  keepFlat: z.array(z.enum(axisEnds)).default([]),
  keepMaterials: z.array(z.union([z.string(), z.int().min(0)])).default([]),
  keepTriangles: longList,
});

/**
 * Eases a displacement off wherever it would harm a part, and off the faces that must stay as they are. In float32, no two
 * triangles of the result cross unless they do in `before`. Displace with `weld: true`, unless the mesh has no seams.
 *
 * @example
 * const fine = subdivide(repairMesh(part), { targetEdge: 0.5, weld: true });
 * const printable = easeRelief(fine, displaceSpectrum(fine, { ...spectrum, weld: true }), { keepFlat: ['-z'] });
 */
export function easeRelief<Input extends Mesh>(before: Mesh, after: Input, options: EaseOptions = {}): Reshaped<Input> {
  const { keepTriangles, ...rest } = validate(optionsSchema, options, 'the options');
  const { positions, indices } = checkMesh(after);
  if (positions.length !== before.positions.length || indices.length !== before.indices.length)
    throw new InputError(
      'before and after differ in their vertices or triangles. Give a mesh, and that same mesh displaced.',
    );
  requireEach('keepTriangles', keepTriangles, [keepTriangles?.length ?? 0], {
    holds: (each) => each >>> 0 === each,
    mend: "Give triangles' numbers, from 0.",
  });
  const result = eased(before, positions, { ...rest, keepTriangles: keepTriangles ?? [] });
  return {
    ...after,
    positions: inPrecisionOf<Input['positions']>(after.positions, result.positions),
    indices: indices.slice(),
  };
}
