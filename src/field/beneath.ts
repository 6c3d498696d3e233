// What a layer may know of the ground that those before it make.
import { DraftErosion } from '../erosion/draft.js';
import { Erosion } from '../erosion/erosion.js';
import { levelsFor } from '../erosion/settings.js';
import type { Eroding, Scale, Shape } from '../recipe/layers/kind.js';
import type { Mask } from '../sources/mask.js';
import type { Ground } from '../sources/lattice.js';
import type { Source } from '../sources/source.js';
import { boundsOf } from './bounds.js';
import { allMasks, isMoving, layersOf, maskBound, type FieldLayer, type Formula } from './formula.js';
import { EDGE_PER_SPACING, FIXED_GATE, gateFormula } from './gate.js';
import { heightsAt } from './point-batch.js';
import { scaleOf } from './scale.js';

/** Slopes are measured over this share of the tallest term's wavelength. */
const MEASURED_SHARE = 1 / 32;

/** Water is routed over cells of this share of the land's longest wavelength. */
const ROUTED_SHARE = 1 / 128;

function steepestOf(layers: readonly FieldLayer[], slopeOf: (source: Source, amplitude: number) => number): number {
  return layers.reduce((most, layer) => {
    const weight = allMasks(layer).reduce((product, mask) => product * maskBound(mask), 1);
    return Math.max(most, ...layer.terms.map(({ amplitude, source }) => Math.abs(slopeOf(source, amplitude)) * weight));
  }, 0);
}

/** What the layers so far have come to, beside their formula. */
export interface History {
  /** The same text for the same ground. */
  readonly describe: () => string;
  /** The last erosion, and the masks of its layer. */
  readonly eroded?: NonNullable<Shape['eroded']> & { readonly masks: readonly Mask[] };
  /** See `LayerContext`. */
  readonly finestLevel: number;
  /** Whether the erosions are drafts, which compute nothing. */
  readonly draft?: boolean;
  /** Every erosion that is made is added to this. */
  readonly erosions: Erosion[];
}

/** Each figure is worked out only if it is read. */
export class Beneath {
  readonly formula: Formula;
  readonly eroded: History['eroded'];
  readonly finestLevel: number;
  readonly #history: History;
  #scale: Scale | undefined;

  constructor(formula: Formula, history: History) {
    this.formula = formula;
    this.eroded = history.eroded;
    this.finestLevel = history.finestLevel;
    this.#history = history;
  }

  get scale(): Scale {
    return (this.#scale ??= scaleOf(this.formula, this.ground));
  }

  /** This ground at time 0, eroded. Fields with the same ground and settings share the work. */
  readonly erode = (eroding: Eroding): Erosion => {
    const { wavelength, relief } = this.scale;
    const { period } = this.formula;
    const levels = Math.max(levelsFor(eroding.cell, wavelength), (eroding.keptLevel ?? 0) + 1);
    const top = 2 ** (levels - 1);
    const wrap = period && Math.max(1, Math.round(period / eroding.cell / top));
    const fitted = period && wrap ? { wrap, cell: period / wrap / top } : {};
    const bound = boundsOf(this.formula, 'widest').bound || 1;
    const erosion = (this.#history.draft ? DraftErosion : Erosion).of(
      this.#history.describe(),
      { ...eroding, levels, bound, relief, ...fitted },
      (xs, zs, spacing) => this.ground(xs, zs, spacing, 0),
    );
    this.#history.erosions.push(erosion);
    return erosion;
  };

  /** Water's way over this ground as it is, which has no sea. */
  routing(cell = this.scale.mapCell ?? ROUTED_SHARE * this.scale.wavelength): Erosion {
    return this.erode({ cell, keptLevel: 0, seaLevel: -Infinity, seed: 0 });
  }

  readonly ground: Ground = (xs, zs, spacing, t) =>
    heightsAt(gateFormula(this.formula, spacing * EDGE_PER_SPACING, FIXED_GATE), xs, zs, t);

  get moving(): boolean {
    return isMoving(layersOf(this.formula));
  }

  /** The largest amplitude over its wavelength. */
  get slope(): number {
    return steepestOf(layersOf(this.formula), ({ wavelength, usualSlope }, amplitude) =>
      usualSlope === undefined ? amplitude / wavelength : (amplitude * usualSlope) / 2,
    );
  }

  /** Rise over run, on the steeper parts. */
  get usualSlope(): number {
    return steepestOf(
      layersOf(this.formula),
      ({ steepest, wavelength, usualSlope = steepest / wavelength / 2 }, amplitude) => amplitude * usualSlope,
    );
  }

  /** The length over which a mask measures it, unless the mask says. */
  get measuredOver(): number {
    const terms = layersOf(this.formula).flatMap((layer) => {
      const shapes = layer.terms.filter(({ source }) => source.wavelength < Infinity);
      // A level or a path has the wavelength of its outline.
      const amplitude = layer.terms.reduce((sum, term) => sum + Math.abs(term.amplitude), 0);
      return shapes.length > 0 ? shapes : allMasks(layer).map(({ term }) => ({ ...term, amplitude }));
    });
    const [tallest] = terms
      .filter(({ source }) => source.wavelength < Infinity)
      .sort((a, b) => Math.abs(b.amplitude) - Math.abs(a.amplitude));
    return tallest ? (tallest.source.measuredOver ?? MEASURED_SHARE * tallest.source.wavelength) : 1;
  }
}
