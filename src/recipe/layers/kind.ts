import type * as z from 'zod';
import type { Erosion } from '../../erosion/erosion.js';
import type { ErosionSettings } from '../../erosion/settings.js';
import type { Operation } from '../../operators/operator.js';
import type { Mask } from '../../sources/mask.js';
import type { Ground } from '../../sources/lattice.js';
import type { Raster } from '../../sources/raster/raster.js';
import type { Region } from '../../sources/region.js';
import type { Matrix, Term } from '../../sources/source.js';
import type { Blend } from '../layer-keys.js';

/** How large a land's forms are. */
export interface Scale {
  /** The longest that is tall enough to matter. */
  readonly wavelength: number;
  /** From low to high ground. */
  readonly relief: number;
  /** If its tallest form is a height map, the cell of that. */
  readonly mapCell?: number;
}

/** The rest follows from the ground beneath. A period may change the cell a little. */
export type Eroding = Omit<ErosionSettings, 'levels' | 'bound' | 'relief' | 'wrap'>;

/** What a layer is told of its place in the recipe. */
export interface LayerContext {
  readonly seed: number;
  /** Its rotation and stretch, which take (x, z) to its own axes. */
  readonly transform?: Matrix;
  /** The length over which the land repeats, in x and in z. */
  readonly period?: number;
  /** That of the steepest single term in the layers before it. */
  readonly slopeBeneath: number;
  /** The result of the layers before it. */
  readonly ground: Ground;
  readonly scale: Scale;
  /** The height that the recipe's curve will take to 0. */
  readonly shore: number;
  readonly erode: (eroding: Eroding) => Erosion;
  /** No finer level of an erosion is to be read. It is above 0 only in a preview. */
  readonly finestLevel: number;
  /** It throws if the caller gave none. */
  readonly rasterOf: (source: string) => Raster;
}

/** What a layer is, where that is more than a sum to add everywhere. */
export interface Shape {
  readonly terms: readonly Term[];
  /** Its value is then what this makes of the ground beneath. */
  readonly operation?: Operation;
  /** Unless the layer states one. Default `add`. */
  readonly blend?: Blend;
  /** Where it ends. This multiplies the layer's own masks. */
  readonly outline?: Mask;
  /** Outside this its terms are 0, before any warp. */
  readonly region?: Region;
  /** Whether the layer's warp bends its own masks too. */
  readonly warpsMasks?: boolean;
  /** Added after it, under the same masks and one more. */
  readonly detail?: { readonly terms: readonly Term[]; readonly mask: Mask };
  /** Of an erosion: the ground that it leaves, and the depth of its water. */
  readonly eroded?: { readonly erosion: Erosion; readonly height: Term; readonly water: Term };
}

/** A kind of layer states terms to add, or a shape. So no evaluator knows of it. */
export interface LayerKind<Schema extends z.ZodType> {
  /**
   * A strict object with a literal `kind`, its own keys, and those of `layerKeys` that suit it.
   * It and each of its keys are `hinted`, which is all that the viewer's panel needs.
   */
  readonly schema: Schema;
  expand(layer: z.output<Schema>, context: LayerContext): Term[] | Shape;
  /** A layer that looks reasonable on a grid of this extent, for an editor to add. A file's has none. */
  readonly starter?: (extent: number) => z.output<Schema>;
}
