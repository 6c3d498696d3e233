import { deriveSeed } from '../noise/hash.js';
import { layerKinds, type Layer } from '../recipe/layers/registry.js';
import {
  coarseFirst,
  toOctave,
  toWave,
  type FieldLayer,
  type Frame,
  type Mask,
  type OctaveTerm,
  type Term,
} from './terms.js';

/** The slope of a unit octave, per cell, that all but a few points stay under. */
const USUAL_SLOPE = 2;

const FOLDS = { smooth: undefined, ridged: -1, billowed: 1 } as const;

/** The seed of a mask that states none. Index 0 is free, since the first layer takes the recipe's seed unhashed. */
export function maskSeed(ownerSeed: number): number {
  return deriveSeed(ownerSeed, 0);
}

/** The seed of a warp that states none. */
export function warpSeed(ownerSeed: number): number {
  return maskSeed(maskSeed(ownerSeed));
}

function toMask(mask: NonNullable<Layer['mask']>, ownerSeed: number): Mask {
  const {
    noise,
    radius,
    wavelength = radius ?? 1,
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
      ? { kind: 'cone', amplitude, wavelength, band: wavelength, center }
      : { ...toOctave({ noise, amplitude, wavelength, speed: 0 }, seed, 0), offset: [0, 0, 0] },
    step: stepped ? { threshold: threshold ?? 0, softness: softness ?? 0.25 } : undefined,
  };
}

function toWarp(warp: NonNullable<Layer['warp']>, ownerSeed: number): OctaveTerm[] {
  const { noise, wavelength, amplitude, octaves, seed = warpSeed(ownerSeed) } = warp;
  return Array.from({ length: 2 * octaves }, (_, index): OctaveTerm => {
    const scale = 0.5 ** (index >> 1);
    const term = toOctave(
      { noise, wavelength: wavelength * scale, amplitude: amplitude * scale, speed: 0 },
      seed,
      index,
    );
    // A noise with no seed and no offsets would otherwise move x and z alike.
    return { ...term, offset: [term.offset[0], term.offset[1] + 101 * (index % 2), term.offset[2]] };
  });
}

/** Turns the pattern from +x towards +z, after lengthening it along its own x. */
function frameOf({ rotation = 0, stretch = 1 }: Layer): Frame | undefined {
  const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
  return rotation === 0 && stretch === 1 ? undefined : [cos / stretch, sin / stretch, -sin, cos];
}

export function expandLayer(layer: Layer, seed: number): FieldLayer {
  const frame = frameOf(layer);
  const fold = 'shape' in layer && layer.shape ? FOLDS[layer.shape] : undefined;
  const damping = ('damping' in layer && layer.damping) || undefined;
  const warp = layer.warp?.amplitude ? toWarp(layer.warp, seed) : undefined;
  // A warp squeezes the pattern where it is steep. Its octaves are equally steep and independent, so they add in squares.
  const squeeze =
    1 + (warp ? USUAL_SLOPE * Math.abs(warp[0].amplitude / warp[0].wavelength) * Math.sqrt(warp.length / 2) : 0);

  const terms = layerKinds[layer.kind].expand(layer, seed).map((part, index): Term => {
    if ('frequency' in part) {
      const [x, z] = part.frequency;
      const wave = toWave(
        frame ? { ...part, frequency: [x * frame[0] + z * frame[2], x * frame[1] + z * frame[3]] } : part,
      );
      return { ...wave, band: wave.band / squeeze };
    }
    // Folding doubles the number of crests.
    const band = (part.wavelength * Math.min(1, layer.stretch ?? 1)) / (fold ? 2 : 1) / squeeze;
    return { ...toOctave(part, seed, index), frame, fold, band };
  });
  // Only longer octaves may damp an octave, so that dropping the fine ones leaves the rest as they were.
  const ordered = damping ? coarseFirst(terms) : terms;
  const level = layer.offset
    ? [toWave({ amplitude: layer.offset, frequency: [0, 0], phase: Math.PI / 2, speed: 0 })]
    : [];
  return { terms: [...level, ...ordered], mask: layer.mask && toMask(layer.mask, seed), warp, damping };
}
