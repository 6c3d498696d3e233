// Sorts a recipe's layers into stages. Sums are the fastest, so a layer becomes an overlay only where it must.
import type { Operation } from '../operators/operator.js';
import { masksOf } from '../recipe/masks.js';
import type { Recipe } from '../recipe/schema.js';
import { allTerms, readsGround, type FieldLayer, type Formula, type Overlay, type Stage } from './formula.js';

/** A sum costs the same everywhere. That is the cheaper way for a few layers under discs, and not for many. */
const MOST_DISCS_SUMMED = 8;

/** Each stage costs a pass over the grid, and two words a vertex. */
const [MOST_TERMS_JOINED, MOST_STAGES_APART] = [3, 4];

export class Stack {
  /** Each change makes a new one, so that a layer may keep that which lay beneath it. */
  formula: Formula;
  readonly #placesDiscs: boolean;

  constructor({ layers, period }: Recipe) {
    const discs = layers.filter((layer) => !layer.muted && masksOf(layer).some(({ keys }) => keys.radius));
    this.#placesDiscs = discs.length > MOST_DISCS_SUMMED || period !== undefined;
    this.formula = { stages: [{ layers: [], overlays: [] }], period };
  }

  push(overlay: Overlay): void {
    const { masks, blend, operation } = overlay;
    if (operation && blend === 'replace' && masks.length === 0) return this.operate(operation);
    const sum = this.#asSum(overlay);
    // Shading starts from the checkpoint of a stage, and so passes over the overlays before one with many octaves.
    const last = this.#last;
    const apart =
      overlay.terms.length > MOST_TERMS_JOINED &&
      last.overlays.length > 0 &&
      readsGround(overlay) &&
      this.formula.stages.length < MOST_STAGES_APART;
    if (!sum) return this.#change(last.operation ?? apart, ({ overlays }) => ({ overlays: [...overlays, overlay] }));
    // A sum may go before overlays that only add.
    const closed = this.#last.operation ?? this.#last.overlays.some(readsGround);
    this.#change(closed, ({ layers }) => ({ layers: [...layers, sum] }));
  }

  /** What follows goes into a new stage. */
  close(): void {
    this.#change(true, () => ({}));
  }

  operate(operation: Operation): void {
    this.#change(this.#last.operation, () => ({ operation }));
  }

  get #last(): Stage {
    return this.formula.stages[this.formula.stages.length - 1];
  }

  #asSum(overlay: Overlay): FieldLayer | undefined {
    const { terms, warp, damping, masks } = overlay;
    const mask = masks.at(0);
    const simple = !mask || (masks.length === 1 && !mask.warped && mask.step?.rate === undefined);
    const placed = overlay.support ?? (this.#placesDiscs && mask?.reach);
    const plain = allTerms(overlay).every(({ source }) => !source.kind.placed);
    return simple && plain && !placed && !readsGround(overlay) ? { terms, mask, warp, damping } : undefined;
  }

  /** Changes the last stage, or a new one after it if that is `closed`. */
  #change(closed: unknown, change: (stage: Stage) => Partial<Stage>): void {
    const { stages, period } = this.formula;
    const stage = closed ? { layers: [], overlays: [] } : this.#last;
    this.formula = { stages: [...(closed ? stages : stages.slice(0, -1)), { ...stage, ...change(stage) }], period };
  }
}
