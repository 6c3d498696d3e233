// What a pixel must evaluate to add the octaves that its level's gate left out. See shaders/render/clipmap/detail.wgsl.
import type { Formula } from '../../field/field.js';
import { bandGate } from '../../field/gate.js';
import { coarseFirst, isPlain, type Banded, type FieldLayer } from '../../field/terms.js';
import { edgeOf, MOST_LEVELS, type Layout } from '../../gpu/clipmap/layout.js';
import { limits } from '../../recipe/limits.js';

/** A layer that a level does not carry whole. */
export interface Need {
  readonly layer: number;
  /** How many of its coarsest terms make no difference. */
  readonly skipped: number;
  /** The longest that does, or 0 where a list has ended. */
  readonly band: number;
}

const NEED_WORDS = 3;

export const MOST_NEED_BYTES = 4 * NEED_WORDS * MOST_LEVELS * (limits.layers + 1);

/** Whether a formula only adds upright waves and octaves, for which there is a leaner shader. */
export function isBareSum({ layers, curve }: Formula): boolean {
  return !curve && layers.every((layer) => isPlain(layer) && !layer.mask);
}

/** The whole field with each layer's terms from coarse to fine, and all bare sums as one, for a pixel to pick from. */
export function inShadingOrder({ layers, curve }: Formula): Formula {
  const bare = ({ mask, warp, damping }: FieldLayer): boolean => !mask && !warp && !damping;
  const merged = [
    { terms: layers.filter(bare).flatMap(({ terms }) => terms) },
    ...layers.filter((each) => !bare(each)),
  ];
  const sorted = merged.map((layer) => ({ ...layer, terms: coarseFirst(layer.terms) }));
  return { layers: sorted.filter(({ terms }) => terms.length > 0), curve };
}

/**
 * One need for each layer in shading order, the longest first. Terms that are carried whole cancel out of the
 * difference, unless they damp others or lie under a mask that is not.
 */
export function needsOf({ layers }: Formula, layout: Layout, level: number): Need[] {
  const lacks = ({ band }: Banded): boolean => bandGate(band, edgeOf(layout, level), layout.gate) < 1;
  const needs = layers.map(({ terms, mask, damping }, layer): Need => {
    const first = terms.findIndex(lacks);
    const maskBand = mask && lacks(mask.term) ? mask.term.band : 0;
    const band = Math.max(maskBand, first < 0 ? 0 : terms[first].band);
    return { layer, skipped: damping || maskBand > 0 ? 0 : Math.max(first, 0), band };
  });
  return needs.sort((a, b) => b.band - a.band);
}

/** Every level's list, with an empty need after it. */
export function packNeeds(formula: Formula, layout: Layout): Uint32Array {
  const stride = formula.layers.length + 1;
  const words = new Uint32Array(NEED_WORDS * stride * layout.levels);
  const floats = new Float32Array(words.buffer);
  for (let level = 0; level < layout.levels; level++) {
    needsOf(formula, layout, level).forEach(({ layer, skipped, band }, index) => {
      const at = NEED_WORDS * (level * stride + index);
      words.set([layer, skipped], at);
      floats[at + 2] = band / layout.spacing;
    });
  }
  return words;
}
