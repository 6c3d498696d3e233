import { sampleHeight } from '../../cpu/reference.js';
import { amplitudeBound, type Field } from '../../field/field.js';
import { createDraft } from '../../field/drafts.js';
import { resolveGrid } from '../../field/grid.js';
import { lookOf } from '../../recipe/look.js';
import type { Recipe } from '../../recipe/schema.js';
import { moved } from '../../render/camera.js';
import type { Vec3 } from '../../vec3.js';

export type Place = [x: number, z: number];

export function placeOf([x, , z]: Vec3): Place {
  return [x, z];
}

/** A ray steps by this share of its height above the ground, so it can miss only what is steeper than 68°. */
const STRIDE = 0.4;
/** And by at least this share of the way so far, which is about three pixels. */
const LEAST_STRIDE = 0.004;
/** Of the step in which it meets the ground. */
const HALVINGS = 12;

/** In flight, haze hides the ground at about this many of the grid's widths. */
const SIGHT = 8;

/** The points that are remembered, since every frame asks for the same outlines. */
const MOST_KEPT = 20_000;

/**
 * The land that handles rest on and the pointer meets. Unlike `raycast`, it has water, and goes on without end in
 * flight.
 */
export class Ground {
  readonly field: Field;
  readonly time: number;
  readonly endless: boolean;
  readonly spacing: number;
  readonly #water: number;
  /** Half the grid's width and depth. */
  readonly #half: Place;
  readonly #kept = new Map<string, Vec3>();

  constructor(field: Field, time: number, endless: boolean) {
    const { columns, rows, spacing } = resolveGrid(field);
    this.field = field;
    this.time = time;
    this.endless = endless;
    this.spacing = spacing;
    this.#water = lookOf(field.recipe).water?.level ?? -Infinity;
    this.#half = [((columns - 1) * spacing) / 2, ((rows - 1) * spacing) / 2];
  }

  heightAt([x, z]: Place): number {
    return sampleHeight(this.field, x, z, { time: this.time });
  }

  /** On the ground, or on the water over it. */
  pointAt(place: Place): Vec3 {
    if (this.#kept.size > MOST_KEPT) this.#kept.clear();
    const point = this.#kept.get(place.join()) ?? [place[0], this.#floorAt(place), place[1]];
    this.#kept.set(place.join(), point);
    return point;
  }

  /** The same land, as it would be without one layer. */
  without(index: number): Ground {
    const { layers } = this.field.recipe;
    return this.#changed({ layers: layers.with(index, { ...layers[index], muted: true }) });
  }

  /** What a layer at this index is laid on. Its heights are those that a layer states: before the recipe's curve. */
  beneath(index: number): Ground {
    return this.#changed({ layers: this.field.recipe.layers.slice(0, index), curve: undefined });
  }

  /** Where a ray first comes down on the ground or the water. */
  meet(origin: Vec3, direction: Vec3): Vec3 | undefined {
    const length = Math.hypot(...direction);
    const pointAt = (distance: number): Vec3 => moved(origin, direction, distance / length);
    const gapAt = (distance: number): number => pointAt(distance)[1] - this.#floorAt(placeOf(pointAt(distance)));
    const top = Math.max(amplitudeBound(this.field), this.#water);
    const [start, end] = this.#visiblePart(origin, moved([0, 0, 0], direction, 1 / length));
    let [near, gap] = [start, start < end ? gapAt(start) : -1];
    while (gap > 0 && near < end && (direction[1] < 0 || pointAt(near)[1] <= top)) {
      let far = Math.min(end, near + Math.max(STRIDE * gap, LEAST_STRIDE * near, this.spacing / 4));
      gap = gapAt(far);
      for (let halving = 0; gap <= 0 && halving < HALVINGS; halving++) {
        const middle = (near + far) / 2;
        if (gapAt(middle) > 0) near = middle;
        else far = middle;
      }
      if (gap <= 0) return pointAt(far);
      near = far;
    }
    return undefined;
  }

  #floorAt(place: Place): number {
    return Math.max(this.heightAt(place), this.#water);
  }

  #changed(change: Partial<Recipe>): Ground {
    return new Ground(createDraft({ ...this.field.recipe, ...change }, this.field), this.time, this.endless);
  }

  /** The distances between which a ray is over land that is drawn. */
  #visiblePart(origin: Vec3, direction: Vec3): [number, number] {
    const { center, extent } = this.field.recipe.grid;
    const sight = SIGHT * extent + (this.endless ? 0 : Math.hypot(...moved(origin, [center[0], 0, center[1]], -1)));
    if (this.endless) return [0, sight];
    const sides = center.map((middle, axis) =>
      [-1, 1].map((side) => (middle + side * this.#half[axis] - origin[2 * axis]) / direction[2 * axis]),
    );
    return [
      Math.max(0, ...sides.map((both) => Math.min(...both))),
      Math.min(sight, ...sides.map((both) => Math.max(...both))),
    ];
  }
}
