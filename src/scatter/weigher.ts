import type { Field } from '../field/field.js';
import { maskBound, type Formula, type Overlay } from '../field/formula.js';
import { bandGate, filtered, gateFormula, gateOverlay, type EdgeGate } from '../field/gate.js';
import { fixedGrid } from '../field/grid.js';
import { withWater } from '../field/maps.js';
import { heightsAt, PointBatch } from '../field/point-batch.js';
import { riversOf } from '../field/rivers.js';
import type { ScatterRule } from '../field/scatter-rules.js';
import type { Term } from '../sources/source.js';
import { markOver, MOST_PER_TILE, picked, type Candidates } from './candidates.js';
import type { HeightEdge } from './mask-ground.js';

/** In an erosion's cells: how far an object keeps from the shore of a river or a lake. */
const BANK = 0.5;

/** As a share of a rule's spacing: how far above the sea the ground must be. */
const SHORE = 0.03;

/** Strikes out the candidates that a rule's masks or the water forbid. It reads the land at time 0. */
export class Weigher {
  /** Where its weights step with the ground's height. If there are any, the candidates' `grounds` must be filled in. */
  readonly edges: readonly HeightEdge[];
  readonly #candidates: Candidates;
  readonly #batch: PointBatch;
  readonly #shore: number;
  /** Each mask, and the most that those after it can multiply a weight by. */
  readonly #steps: { overlay?: Overlay; later: number }[];
  readonly #water?: { eroded: Term; whole: Formula; driest: number };
  readonly #scratch = new Float64Array(MOST_PER_TILE);

  /** With no `grid`, masks and water are as sharp as they are stated. */
  constructor(field: Field, rule: ScatterRule, candidates: Candidates, grid?: EdgeGate) {
    const { edge, gate } = grid ?? { edge: 0, gate: false };
    const sea = field.recipe.look?.water?.level ?? -Infinity;
    this.#candidates = candidates;
    this.#batch = new PointBatch({ xs: candidates.xs, ys: new Float64Array(MOST_PER_TILE), zs: candidates.zs }, 0);
    this.#shore = sea + SHORE * rule.spacing;
    this.edges = [
      ...(sea > -Infinity ? [{ height: this.#shore, softness: 0 }] : []),
      ...rule.masks.flatMap(({ ofGround, step }) =>
        ofGround && step ? [step.threshold, step.upper ?? Infinity].map((height) => ({ ...step, height })) : [],
      ),
    ];
    this.#steps = rule.masks.map((mask, index) => ({
      overlay: gateOverlay({ terms: [], masks: [mask], blend: 'replace' }, edge, gate),
      later: rule.masks.slice(index + 1).reduce((product, each) => product * maskBound(each), 1),
    }));
    const [rivers, term] = [riversOf(field), field.finished.eroded?.water];
    if (!rivers || !term) return;
    const wet = grid ?? fixedGrid(rivers.cell);
    // A grid that is too coarse for the erosion has none of its water.
    if (bandGate(term.band, wet.edge, wet.gate) === 0) return;
    this.#water = {
      eroded: { ...term, source: filtered(term.source, wet.edge, wet.gate) },
      whole: gateFormula(withWater(field), wet.edge, wet.gate),
      // A coarse level has widened its rivers already.
      driest: grid ? 0 : -BANK * rivers.depth,
    };
  }

  /** Leaves the candidates that stay, each with its rank divided by its weight. */
  weigh(): void {
    const candidates = this.#candidates;
    const { grounds } = candidates;
    if (this.#shore > -Infinity)
      candidates.thin(markOver(grounds, this.#shore, this.#scratch.subarray(0, candidates.count)), Infinity);
    for (const { overlay, later } of this.#steps) {
      if (!overlay) candidates.count = 0;
      if (!overlay || candidates.count === 0) return;
      candidates.thin(this.#batch.weigh(overlay, grounds.subarray(0, candidates.count)), later);
    }
    this.#keepDry();
  }

  /** Later layers only take an erosion's water away, so the whole land is evaluated just where that has some. */
  #keepDry(): void {
    const { xs, zs, count } = this.#candidates;
    if (!this.#water || count === 0) return;
    const { eroded, whole, driest } = this.#water;
    const depths = this.#scratch.subarray(0, count).fill(0);
    this.#batch.addLayer({ terms: [eroded] }, depths);
    const doubtful: number[] = [];
    for (let n = 0; n < count; n++) if (depths[n] > driest) doubtful.push(n);
    if (doubtful.length === 0) return;
    const found = heightsAt(whole, picked(xs, doubtful), picked(zs, doubtful), 0);
    const dry = depths.fill(1);
    for (const [index, n] of doubtful.entries()) if (found[index] > driest) dry[n] = 0;
    this.#candidates.thin(dry);
  }
}
