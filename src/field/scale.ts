// How large a land's forms are. Erosion's defaults follow this, so it never depends on the grid or the look.
import { rounded } from '../format.js';
import type { Scale } from '../recipe/layers/kind.js';
import type { Ground } from '../sources/lattice.js';
import { hullOf, longerSide, type Box } from '../sources/region.js';
import { allMasks, isOverlay, layersOf, termsBound, type FieldLayer, type Formula } from './formula.js';
import { regionOf } from './regions.js';

/** A form counts if it is at least this share as tall as the tallest. */
const LEAST_SHARE = 0.15;

/** The relief is taken from this many points along each side, over this many wavelengths. */
const [POINTS, WAVELENGTHS] = [40, 3];

/** A height map's long valleys span about this share of it, and no more than this many of its cells. */
const [MAP_SHARE, MOST_MAP_CELLS] = [0.5, 512];

interface Form {
  readonly height: number;
  readonly wavelength: number;
  readonly box?: Box;
  readonly mapCell?: number;
}

function boxOf(layer: FieldLayer): Box | undefined {
  const overlay = { terms: [], warp: layer.warp, masks: allMasks(layer), blend: 'add' } as const;
  const region = regionOf(isOverlay(layer) ? layer : overlay, 'gated');
  return region && hullOf(region);
}

function formsOf(layer: FieldLayer): Form[] {
  const box = boxOf(layer);
  const forms = layer.terms.flatMap(({ source, amplitude }): Form[] => {
    const height = Math.abs(amplitude) * source.peak;
    if (!source.map) return source.wavelength < Infinity ? [{ height, wavelength: source.wavelength, box }] : [];
    const { cell, box: own } = source.map;
    return [
      { height, wavelength: Math.min(MAP_SHARE * longerSide(own), MOST_MAP_CELLS * cell), box: own, mapCell: cell },
    ];
  });
  if (forms.length > 0) return forms;
  // A level or a path has the form of its masks.
  const height = termsBound(layer.terms);
  if (box) return [{ height, wavelength: longerSide(box), box }];
  return allMasks(layer).flatMap(({ term: { source } }) =>
    source.needsTable ? { height, wavelength: source.wavelength } : [],
  );
}

/** Four standard deviations of the heights in a box. */
function reliefIn([west, north, east, south]: Box, ground: Ground): number {
  const xs = new Float64Array(POINTS ** 2).map((_, at) => west + ((east - west) * ((at % POINTS) + 0.5)) / POINTS);
  const zs = xs.map((_, at) => north + ((south - north) * (Math.floor(at / POINTS) + 0.5)) / POINTS);
  const heights = ground(xs, zs, Math.max(east - west, south - north) / POINTS / 2, 0);
  const mean = heights.reduce((sum, height) => sum + height) / heights.length;
  return 4 * Math.sqrt(heights.reduce((sum, height) => sum + (height - mean) ** 2, 0) / heights.length);
}

/** The figures are rounded, so that a small edit far away seldom changes them. */
export function scaleOf(formula: Formula, ground: Ground): Scale {
  const forms = layersOf(formula)
    .flatMap(formsOf)
    .sort((a, b) => b.height - a.height);
  if (!(forms.at(0)?.height ?? 0)) return { wavelength: 1000, relief: 100 };
  const [tallest] = forms;
  const longest = forms
    .filter(({ height }) => height >= LEAST_SHARE * tallest.height)
    .reduce((found, form) => (form.wavelength > found.wavelength ? form : found));
  const wavelength = Math.min(formula.period ?? Infinity, rounded(longest.wavelength, 2));
  const half = (WAVELENGTHS * wavelength) / 2;
  const reliefs = [tallest, longest].map(({ box }) => reliefIn(box ?? [-half, -half, half, half], ground));
  return { wavelength, relief: rounded(Math.max(...reliefs), 2) || wavelength / 10, mapCell: tallest.mapCell };
}
