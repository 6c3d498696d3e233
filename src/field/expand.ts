// From a recipe's layers to the stages of a formula.
import { noises } from '../noise/registry.js';
import { curveOperation } from '../operators/curve.js';
import { layerKinds } from '../recipe/layers/registry.js';
import type { Recipe } from '../recipe/schema.js';
import { layerSeed, maskSeed, warpSeed } from '../recipe/seeds.js';
import type { Shaping } from '../recipe/values.js';
import { constant } from '../sources/constant.js';
import { disc } from '../sources/disc.js';
import { octaveTerm } from '../sources/octave/octave.js';
import type { Matrix, Term } from '../sources/source.js';
import { coarseFirst, maskBound, type FieldLayer, type Mask, type Stage } from './formula.js';

/** The slope of a unit octave, per cell, that all but a few points stay under. */
const USUAL_SLOPE = 2;

function toMask(mask: NonNullable<Shaping['mask']>, ownerSeed: number): Mask {
  const {
    noise,
    radius,
    wavelength = 1,
    center = [0, 0],
    range,
    threshold,
    softness,
    seed = maskSeed(ownerSeed),
  } = mask;
  const amplitude = (range[1] - range[0]) / 2;
  const stepped = [radius, threshold, softness].some((each) => each !== undefined);
  return {
    middle: (range[0] + range[1]) / 2,
    term: radius
      ? { source: disc(radius, center), amplitude, band: radius }
      : octaveTerm({ noise, amplitude, wavelength, speed: 0, offset: [0, 0, 0] }, seed, 0),
    step: stepped ? { threshold: threshold ?? 0, softness: softness ?? 0.25 } : undefined,
  };
}

function toWarp(warp: NonNullable<Shaping['warp']>, ownerSeed: number): Term[] {
  const { noise, wavelength, amplitude, octaves, seed = warpSeed(ownerSeed) } = warp;
  return Array.from({ length: 2 * octaves }, (_, index) => {
    const scale = 0.5 ** (index >> 1);
    const [x, y, z] = noises[noise].offset(index);
    // A noise with no seed and no offsets would otherwise move x and z alike.
    const offset = [x, y + 101 * (index % 2), z] as const;
    return octaveTerm(
      { noise, wavelength: wavelength * scale, amplitude: amplitude * scale, speed: 0, offset },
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

function toLayer(shaping: Shaping, terms: readonly Term[], seed: number): FieldLayer {
  const damping = shaping.damping || undefined;
  const warp = shaping.warp?.amplitude ? toWarp(shaping.warp, seed) : undefined;
  // A warp squeezes the pattern where it is steep. Its octaves are equally steep and independent, so they add in squares.
  const squeeze =
    1 + (warp ? USUAL_SLOPE * Math.abs(warp[0].amplitude / warp[0].band) * Math.sqrt(warp.length / 2) : 0);
  const squeezed = terms.map((term) => ({ ...term, band: term.band / squeeze }));
  // Only longer octaves may damp an octave, so that dropping the fine ones leaves the rest as they were.
  const ordered = damping ? coarseFirst(squeezed) : squeezed;
  const offset = shaping.offset ? [{ source: constant, amplitude: shaping.offset, band: Infinity }] : [];
  return { terms: [...offset, ...ordered], mask: shaping.mask && toMask(shaping.mask, seed), warp, damping };
}

function steepestOf({ terms, mask }: FieldLayer): number {
  return Math.max(
    0,
    ...terms.map(({ amplitude, source }) => Math.abs(amplitude / source.wavelength) * maskBound(mask)),
  );
}

export function expandRecipe(recipe: Recipe): Stage[] {
  const stages: Stage[] = [];
  const layers: FieldLayer[] = [];
  let slopeBeneath = 0;
  for (const [index, layer] of recipe.layers.entries()) {
    if (layer.muted) continue;
    const seed = layerSeed(recipe, index);
    const expanded = layerKinds[layer.kind].expand(layer, {
      seed,
      transform: transformOf(layer),
      slopeBeneath,
      period: recipe.period,
    });
    if (Array.isArray(expanded)) {
      const added = toLayer(layer, expanded, seed);
      layers.push(added);
      slopeBeneath = Math.max(slopeBeneath, steepestOf(added));
    } else {
      stages.push({ layers: layers.splice(0), operation: expanded });
    }
  }
  return [...stages, { layers, operation: recipe.curve && curveOperation(recipe.curve, slopeBeneath) }];
}
