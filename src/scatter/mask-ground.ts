import type { Field } from '../field/field.js';
import type { Formula } from '../field/formula.js';
import { gateFormula } from '../field/gate.js';
import { fixedGrid, type Grid } from '../field/grid.js';
import { heightsAt } from '../field/point-batch.js';
import { riversOf } from '../field/rivers.js';
import type { ScatterRule } from '../field/scatter-rules.js';
import type { Box } from '../sources/region.js';
import { picked } from './candidates.js';
import { erodeUnder, trianglesIn, type TriangleReader } from './triangles.js';

/** The coarse ground has a vertex every so many of a rule's spacings, and the fine one is this many times finer. */
const [COARSE, FINER] = [2, 5];

/** As a share of the land's usual rise over a coarse cell: how far nearly all fine ground is from the coarse. */
const DOUBT = 0.7;

/** Nobody sees the coarse ground alias, so it keeps every octave that the fast methods can compute. */
const KEEN_GATE = { nyquist: 1.35, fade: 0 };

/** A height at which a weight steps, and half the width of that step. */
export interface HeightEdge {
  readonly height: number;
  readonly softness: number;
}

function indicesNear(heights: Float64Array, edges: Float64Array, within: number): number[] {
  const found: number[] = [];
  for (let n = 0; n < heights.length; n++) {
    let isNear = 0;
    for (let edge = 0; edge < edges.length; edge++) isNear |= +(Math.abs(heights[n] - edges[edge]) < within);
    if (isNear) found.push(n);
  }
  return found;
}

/** The heights that a rule's masks and the sea go by: those of a coarse lattice, and fine ones near a sharp edge. */
export class MaskGround {
  readonly #field: Field;
  readonly #apart: number;
  readonly #coarse: Grid;
  /** The finest that is read, for which the erosion is computed ahead. */
  readonly #finest: Grid;
  readonly #fine: Formula;
  readonly #doubt: number;
  readonly #isRead: boolean;
  readonly #sharp: Float64Array;

  constructor(field: Field, { spacing }: ScatterRule, edges: readonly HeightEdge[]) {
    const { measuredOver, usualSlope } = field.finished;
    // No tolerance is promised for this ground, so no recipe is refused over it.
    this.#field = { ...field, unchecked: true };
    this.#apart = spacing;
    this.#coarse = { ...fixedGrid(Math.min(COARSE * spacing, measuredOver)), gate: KEEN_GATE };
    const fine = fixedGrid(this.#coarse.spacing / FINER);
    this.#fine = gateFormula(field, fine.edge, fine.gate);
    this.#doubt = DOUBT * usualSlope * this.#coarse.spacing;
    this.#isRead = edges.length > 0;
    this.#sharp = Float64Array.from(
      edges.flatMap(({ height, softness }) => (softness < 2 * this.#doubt ? height : [])),
    );
    const rivers = riversOf(field);
    this.#finest = rivers ? fixedGrid(rivers.cell) : this.#sharp.length > 0 ? fine : this.#coarse;
  }

  get spacing(): number {
    return this.#coarse.spacing;
  }

  /** Reads the heights in a box, or is undefined if no height matters. No height depends on the box. */
  readerIn(box: Box): TriangleReader | undefined {
    erodeUnder(this.#field, this.#finest, box);
    if (!this.#isRead) return undefined;
    const readCoarse = trianglesIn(this.#field, this.#coarse, box, this.#apart, 0);
    return (xs, zs, dst) => {
      readCoarse(xs, zs, dst);
      const doubtful = indicesNear(dst, this.#sharp, this.#doubt);
      if (doubtful.length === 0) return;
      const fine = heightsAt(this.#fine, picked(xs, doubtful), picked(zs, doubtful), 0);
      for (let index = 0; index < fine.length; index++) dst[doubtful[index]] = fine[index];
    };
  }
}
