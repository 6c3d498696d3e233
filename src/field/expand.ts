// From a recipe's layers to the stages of a formula.
import type { Erosion } from '../erosion/erosion.js';
import { blaming } from '../errors.js';
import { noises } from '../noise/registry.js';
import { curveOperation, heightTakenToZero } from '../operators/curve.js';
import type { Shaping } from '../recipe/layer-keys.js';
import type { LayerContext, Shape } from '../recipe/layers/kind.js';
import { layerKinds, type Layer } from '../recipe/layers/registry.js';
import { masksOf } from '../recipe/masks.js';
import type { Recipe } from '../recipe/schema.js';
import { layerSeed, maskSeed, warpSeed } from '../recipe/seeds.js';
import { constant } from '../sources/constant.js';
import { frozen } from '../sources/frozen.js';
import type { Mask } from '../sources/mask.js';
import { octaveTerm } from '../sources/octave/octave.js';
import type { Matrix, Term } from '../sources/source.js';
import { Beneath, type History } from './beneath.js';
import { coarseFirst, type FieldLayer, type Formula, type Overlay, type Stage } from './formula.js';
import { describeGround } from './ground-name.js';
import { toMask } from './masks.js';
import { expandMaterials } from './materials.js';
import { softenedForFloat32 } from './precision.js';
import { expandScatter, type ScatterRule } from './scatter-rules.js';
import { Stack } from './stack.js';
import { waterStage } from './water.js';

/** The slope of a unit octave, per cell, that all but a few points stay under. */
const USUAL_SLOPE = 2;

/** What a recipe's layer came to, for those who would show its masks. */
export interface Expanded {
  readonly overlay: Overlay;
  readonly beneath: Formula;
}

export interface Expansion extends Formula {
  /** By the index of the recipe's layer. A muted one has none. */
  readonly expanded: readonly (Expanded | undefined)[];
  /** The ground after all the layers and the curve. */
  readonly finished: Beneath;
  readonly erosions: readonly Erosion[];
  /** Turns the heights into the depth of rivers and lakes, if there are any. */
  readonly water?: Stage;
  /** One for each of the recipe's materials, with its masks and no terms. */
  readonly materials: readonly Overlay[];
  readonly scatter: readonly ScatterRule[];
}

function toWarp(warp: NonNullable<Shaping['warp']>, ownerSeed: number, period?: number): Term[] {
  const { noise, wavelength, amplitude, octaves, seed = warpSeed(ownerSeed) } = warp;
  return Array.from({ length: 2 * octaves }, (_, index) => {
    const scale = 0.5 ** (index >> 1);
    const [x, y, z] = noises[noise].offset(index);
    // A noise with no seed and no offsets would otherwise move x and z alike.
    const offset = [x, y + 101 * (index % 2), z] as const;
    return octaveTerm(
      { noise, wavelength: wavelength * scale, amplitude: amplitude * scale, speed: 0, offset, period },
      seed,
      index,
    );
  });
}

/** Turns the pattern from +x towards +z, after lengthening it along its own x. */
function transformOf({ rotation = 0, stretch = 1 }: Shaping): Matrix | undefined {
  const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
  return rotation === 0 && stretch === 1 ? undefined : [cos / stretch, sin / stretch, -sin, cos];
}

/** A warp squeezes the pattern where it is steep. Its octaves are equally steep and independent, so they add in squares. */
function squeezeOf(warp: FieldLayer['warp']): number {
  return 1 + (warp ? USUAL_SLOPE * Math.abs(warp[0].amplitude / warp[0].band) * Math.sqrt(warp.length / 2) : 0);
}

function toSum(shaping: Shaping, terms: readonly Term[], { seed, period }: LayerContext): Omit<FieldLayer, 'mask'> {
  const damping = shaping.damping || undefined;
  const warp = shaping.warp?.amplitude ? toWarp(shaping.warp, seed, period) : undefined;
  const squeezed = terms.map((term) => ({ ...term, band: term.band / squeezeOf(warp) }));
  // Only longer octaves may damp an octave, so that dropping the fine ones leaves the rest as they were.
  const ordered = damping ? coarseFirst(squeezed) : squeezed;
  const offset = shaping.offset ? [{ source: constant, amplitude: shaping.offset, band: Infinity }] : [];
  return { terms: [...offset, ...ordered], warp, damping };
}

/** A mask that its layer's warp bends is that much steeper. A source that gates itself sets its own width. */
function underWarp(mask: Mask, warp: FieldLayer['warp']): Mask {
  const { step, term, warped } = mask;
  if (!warp || !warped) return { ...mask, warped: false };
  if (term.source.filtered) return mask;
  return { ...mask, step: step && { ...step, rate: (step.rate ?? 1 / term.band) * squeezeOf(warp) } };
}

/** The layer in its most general form, and then any detail that it adds. */
function toOverlays(
  layer: Layer & Shaping,
  shape: Shape,
  path: string,
  context: LayerContext,
  beneath: Beneath,
): Overlay[] {
  const sum = toSum(layer, shape.terms, context);
  const own = masksOf(layer).map(({ keys, path: within }, index) => {
    const seed = maskSeed(context.seed, index);
    const { period, rasterOf } = context;
    const mask = blaming(`${path}.${within}`, () => toMask(keys, { seed, period, rasterOf, beneath }));
    return { ...mask, warped: shape.warpsMasks && !mask.ofGround && !mask.term.source.lattices };
  });
  // Those with a place come first, since a weight of 0 spares the rest.
  const masks = [...(shape.outline ? [shape.outline] : []), ...own]
    .map((mask) => underWarp(mask, sum.warp))
    .sort((a, b) => Number(!a.reach) - Number(!b.reach));
  const { operation, region: support, detail } = shape;
  const main = softenedForFloat32(
    { ...sum, masks, blend: layer.blend ?? shape.blend ?? 'add', operation, support },
    beneath.formula,
  );
  if (!detail) return [main];
  return [main, { terms: detail.terms, masks: [...main.masks, detail.mask], blend: 'add' }];
}

export interface Expanding {
  readonly rasterOf: LayerContext['rasterOf'];
  /** See `LayerContext`. Default 0. */
  readonly finestLevel?: number;
  /** See `createDraft`. */
  readonly draft?: boolean;
}

export function expandRecipe(recipe: Recipe, { rasterOf, finestLevel = 0, draft }: Expanding): Expansion {
  const { period } = recipe;
  const stack = new Stack(recipe);
  const erosions: Erosion[] = [];
  const shore = heightTakenToZero(recipe.curve);
  // An erosion reads the ground at time 0. So that its coasts meet the sea bed, all that it covers stands still.
  const lastStill = recipe.layers.findLastIndex(
    (layer) => layer.kind === 'erosion' && !layer.muted && masksOf(layer).length === 0,
  );
  let eroded: History['eroded'];
  let above: Overlay[] = [];
  const beneathOf = (count: number, made = erosions): Beneath => {
    // A preview's ground differs only if it has an erosion in it.
    const preview = erosions.length > 0 ? finestLevel : 0;
    const describe = (): string => `${preview} ${describeGround(recipe, count, rasterOf)}`;
    return new Beneath(stack.formula, { describe, eroded, finestLevel, draft, erosions: made });
  };
  const expanded = recipe.layers.map((layer, index) => {
    if (layer.muted) return undefined;
    const beneath = beneathOf(index);
    const context: LayerContext = {
      seed: layerSeed(recipe, index),
      transform: transformOf(layer),
      period,
      rasterOf,
      finestLevel,
      shore,
      ground: beneath.ground,
      erode: beneath.erode,
      get scale() {
        return beneath.scale;
      },
      get slopeBeneath() {
        return beneath.slope;
      },
    };
    const path = `layers[${index}]`;
    const made = blaming(path, () => layerKinds[layer.kind].expand(layer, context));
    const shape: Shape = Array.isArray(made) ? { terms: made } : made;
    const terms = index < lastStill ? shape.terms.map(frozen) : shape.terms;
    const [overlay, ...detail] = toOverlays(layer, { ...shape, terms }, path, context, beneath);
    stack.push(overlay);
    above.push(overlay);
    if (shape.eroded) {
      // A pixel cannot evaluate an erosion, so what follows starts from a checkpoint.
      stack.close();
      eroded = { ...shape.eroded, masks: overlay.masks.filter(({ term }) => term !== shape.outline?.term) };
      above = [];
    }
    for (const each of detail) stack.push(each);
    return { overlay, beneath: beneath.formula };
  });
  if (recipe.curve) {
    const operation = curveOperation(recipe.curve, beneathOf(recipe.layers.length).slope);
    stack.operate(operation);
    above.push({ terms: [], masks: [], blend: 'replace', operation });
  }
  const water = eroded && waterStage(eroded, eroded.masks, above);
  const finished = beneathOf(Infinity);
  const materials = expandMaterials(recipe, { period, rasterOf, beneath: finished });
  // Water that is routed for a rule's mask is no part of the land.
  const scatter = expandScatter(recipe, { period, rasterOf, beneath: beneathOf(Infinity, []) });
  return { ...stack.formula, expanded, finished, erosions, water, materials, scatter };
}
