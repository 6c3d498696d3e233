// Keeps eroded ground computed around a moving place, and says which of a clipmap's levels have theirs.
import { makeRoom } from '../../erosion/tiles.js';
import { BEYOND, bytesFor, erodedLattices, isReady, wantedIn, type Wanted } from '../../field/ahead.js';
import { supplyAll, type Supply } from '../../field/supply.js';
import type { Field } from '../../field/field.js';
import type { Lattice } from '../../sources/lattice.js';
import { edgeOf, spacingOf, type Layout } from './layout.js';
import type { Pair } from './patch.js';
import { SILHOUETTE_GATE } from './silhouette.js';

/** A level's ground is kept this many nodes beyond its window, or half as far again as it draws if that is more. */
const LEAD_NODES = 48;

/** In leads from the middle of a level's ground: where new ground is asked for, and where the level starts to fade. */
const [ASKS_FROM, FADES_FROM] = [0.25, 0.6];

/** What one level reads. */
interface Reading {
  readonly lattices: readonly Lattice[];
  /** How far the place may move before the level's window leaves its ground. */
  readonly lead: number;
  readonly half: number;
}

function readingsOf(field: Field, layout: Layout): Reading[] {
  return Array.from({ length: layout.levels }, (_, level) => {
    const spacing = spacingOf(layout, level);
    const gates = layout.hasSilhouette ? [layout.gate, SILHOUETTE_GATE] : [layout.gate];
    const lattices = gates.flatMap((gate) => erodedLattices(field, { edge: edgeOf(layout, level), gate }));
    const cell = Math.min(...lattices.map((lattice) => lattice.cell));
    const lead = Math.max((layout.half / 2) * spacing, LEAD_NODES * cell);
    return { lattices, lead, half: (layout.half + layout.step + BEYOND + 2) * spacing + lead };
  });
}

function wantedAround(field: Field, { lattices, half }: Reading, [x, z]: Pair): Wanted[] {
  return wantedIn(field, lattices, { corner: [x - half, z - half], size: [2 * half, 2 * half] });
}

/** What each level of a clipmap around a place wants, the finest first. */
export function wantedByLevels(field: Field, layout: Layout, place: Pair): Wanted[][] {
  return readingsOf(field, layout).map((reading) => wantedAround(field, reading, place));
}

export class Frontier {
  readonly #layout: Layout;
  readonly #supply: Supply;
  #field: Field;
  #readings: Reading[] = [];
  /** By level: the middle of the ground that it has. */
  #middles: (Pair | undefined)[] = [];
  #asking: { readonly level: number; readonly place: Pair; readonly stop: AbortController } | undefined;
  #last: { readonly place: Pair; readonly finest: number } | undefined;
  #failure: { readonly error: unknown } | undefined;
  #release: (() => void) | undefined;

  constructor(field: Field, layout: Layout, supply: Supply) {
    this.#layout = layout;
    this.#supply = supply;
    this.#field = field;
    this.setField(field);
  }

  /** Levels keep the ground that the two fields share. */
  setField(field: Field): void {
    this.destroy();
    this.#field = field;
    this.#readings = readingsOf(field, this.#layout);
    this.#middles = this.#middles.map((middle, level) => middle && this.#ifReady(level, middle));
    this.#release = makeRoom(bytesFor(wantedByLevels(field, this.#layout, [0, 0]).flat()));
  }

  /** The altitude, in the finest cells, from which only levels that have their ground are drawn. It moves with the place. */
  altitudeAt(place: Pair): number {
    return this.#readings.reduce((most, _, level) => {
      const faded = Math.min(1, (this.#drift(level, place) - FADES_FROM) / (1 - FADES_FROM));
      return Math.max(most, faded * this.#layout.rim * 2 ** level);
    }, 0);
  }

  has(level: number, place: Pair): boolean {
    return this.#drift(level, place) <= 1;
  }

  /** Sees to it that the levels down to `finest` get their ground around a place. It throws what the supply has. */
  advance(place: Pair, finest: number): void {
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure.error;
    this.#last = { place, finest };
    const asking = this.#asking;
    if (asking && this.#drift(asking.level, place, asking.place) > 1) this.#stop();
    for (let level = this.#layout.levels - 1; level >= 0; level--) {
      if (this.#drift(level, place) <= ASKS_FROM) continue;
      this.#middles[level] = this.#ifReady(level, place) ?? this.#middles[level];
      if (this.#middles[level] !== place && level >= finest && !this.#asking) void this.#ask(level, place);
    }
  }

  destroy(): void {
    this.#stop();
    this.#release?.();
  }

  #stop(): void {
    this.#asking?.stop.abort();
    this.#asking = undefined;
  }

  /** In leads. */
  #drift(level: number, [x, z]: Pair, middle = this.#middles[level]): number {
    const { lattices, lead } = this.#readings[level];
    if (lattices.length === 0) return 0;
    return middle ? Math.max(Math.abs(x - middle[0]), Math.abs(z - middle[1])) / lead : Infinity;
  }

  #ifReady(level: number, place: Pair): Pair | undefined {
    return wantedAround(this.#field, this.#readings[level], place).every(isReady) ? place : undefined;
  }

  async #ask(level: number, place: Pair): Promise<void> {
    const { signal } = (this.#asking = { level, place, stop: new AbortController() }).stop;
    try {
      await supplyAll(this.#supply, this.#field, wantedAround(this.#field, this.#readings[level], place), signal);
    } catch (error) {
      if (!signal.aborted) [this.#asking, this.#failure] = [undefined, { error }];
      return;
    }
    if (signal.aborted) return;
    this.#asking = undefined;
    this.#middles[level] = place;
    // The next level does not wait for a frame.
    if (this.#last) this.advance(this.#last.place, this.#last.finest);
  }
}
