import type * as z from 'zod';
import type { Operation } from '../../operators/operator.js';
import type { Matrix, Term } from '../../sources/source.js';

/** What a layer is told of its place in the recipe. */
export interface LayerContext {
  readonly seed: number;
  /** Its rotation and stretch, which take (x, z) to its own axes. */
  readonly transform?: Matrix;
  /** The length over which the land repeats, in x and in z. */
  readonly period?: number;
  /** That of the steepest single term in the layers before it. */
  readonly slopeBeneath: number;
}

/** A kind of layer states terms to add, or an operation on the ground beneath it. So no evaluator knows of it. */
export interface LayerKind<Schema extends z.ZodType> {
  /**
   * A strict object with a literal `kind`, its own keys, and `muted`. One that adds terms has all of `layerKeys`.
   * It and each of its keys are `hinted`, which is all that the viewer's panel needs.
   */
  readonly schema: Schema;
  expand(layer: z.output<Schema>, context: LayerContext): Term[] | Operation;
  /** A layer that looks reasonable on a grid of this extent, for an editor to add. */
  starter(extent: number): z.output<Schema>;
}
