import type { Range } from '../../cpu/range.js';
import type { Field } from '../../field/field.js';
import { limits } from '../../recipe/limits.js';
import type { Box } from '../../sources/region.js';
import type { Vec3 } from '../../vec3.js';
import { boxOf, Grower, PATCH, type CoverOrder, type Order, type StandOrder } from './grower.js';
import { reachesOf, speciesOf, type Species } from './species.js';

const { stands: MOST_STANDS, covers: MOST_COVERS } = limits.forest;

/** Texels along the side of a flight's covers, and at most of a grid's one. */
const [FLIGHT_SIDE, GRID_SIDE] = [256, 512];

/** Stands are ordered this much farther than they are drawn, so that they are there in time. */
const AHEAD = 1.2;

/** A flight's cover serves out to this share of its width from the eye. shaders/render/forest/forest.wgsl agrees. */
const SERVED = 0.4;

/** The ground that is drawn: a grid's box, or all within some reach of the eye. */
export type Acreage = { readonly range: Range } & (
  { readonly box: Box; readonly spacing: number } | { readonly reach: number }
);

export interface Sight {
  readonly eye: Vec3;
  /** The angle of a pixel, in radians. */
  readonly pixel: number;
  readonly acreage: Acreage;
}

/** What was grown for an order. One that is `stale` is of an earlier recipe, and shows until it is replaced. */
export type Grown<Kind extends Order> = Kind & { readonly words: Uint32Array<ArrayBuffer>; readonly stale?: boolean };

const nameOf = ({ rule, column, row }: StandOrder): string => `${rule} ${column} ${row}`;

function distanceTo([west, north, east, south]: Box, [low, high]: Range, [x, y, z]: Vec3): number {
  return Math.hypot(Math.max(0, west - x, x - east), Math.max(0, low - y, y - high), Math.max(0, north - z, z - south));
}

/** What is known of a field's objects around an eye, apart from any device. Heights are left to the GPU. */
export class Forest {
  readonly species: readonly Species[];
  /** The rule that covers the most ground, by which the tint and the shadows are scaled. */
  readonly chief: Species;
  readonly stands = new Map<string, Grown<StandOrder>>();
  /** By level. */
  readonly covers: (Grown<CoverOrder> | undefined)[] = [];
  /** Whether the covers follow the eye. */
  roving = false;

  /** What `before` has of the same rules is shown meanwhile. */
  constructor(field: Field, before?: Forest) {
    this.species = speciesOf(field);
    [this.chief] = this.species.toSorted((a, b) => b.density * b.size - a.density * a.size);
    if (!before) return;
    for (const stand of before.stands.values()) {
      const { name, side } = before.species[stand.rule];
      const rule = this.species.findIndex((each) => each.name === name && each.side === side);
      if (rule >= 0) this.stands.set(nameOf({ ...stand, rule }), { ...stand, rule, stale: true });
    }
    this.covers = before.covers.map((cover) => cover && { ...cover, stale: true });
    this.roving = before.roving;
  }

  /** All that a sight needs, computed on the spot. */
  static grownFor(field: Field, sight: Sight): Forest {
    const [forest, grower] = [new Forest(field), new Grower(field)];
    for (const order of forest.lacking(sight, 1)) forest.take(order, grower.grow(order));
    return forest;
  }

  /** What is missing or stale, the most visible first. It forgets what the sight has no room or use for. */
  lacking(sight: Sight, ahead = AHEAD): Order[] {
    const [covers, stands] = [this.#coversFor(sight), this.#standsFor(sight, ahead)];
    const wanted = new Set(stands.map(nameOf));
    const added = stands.filter((order) => !this.stands.has(nameOf(order))).length;
    for (const [name, { stale }] of this.stands)
      if (!wanted.has(name) && (stale || this.stands.size + added > MOST_STANDS)) this.stands.delete(name);
    if (this.roving !== 'reach' in sight.acreage || this.covers.some((cover) => cover && cover.side !== covers[0].side))
      this.covers.length = 0;
    this.covers.length = covers.length;
    this.roving = 'reach' in sight.acreage;
    const isFresh = (has: Grown<Order> | undefined, order: Order): boolean =>
      has !== undefined && !has.stale && boxOf(has, this.species).join() === boxOf(order, this.species).join();
    const lackedStands = stands.filter((order) => !isFresh(this.stands.get(nameOf(order)), order));
    const lackedCovers = covers.filter((order) => !isFresh(this.covers[order.level], order));
    // The nearest objects matter more than the tint, and the tint more than the rest.
    const near = lackedStands.filter((order) => stands.indexOf(order) < 9 * this.species.length);
    return [...near, ...lackedCovers, ...lackedStands.slice(near.length)];
  }

  take(order: Order, words: Uint32Array<ArrayBuffer>): void {
    if ('rule' in order) this.stands.set(nameOf(order), { ...order, words });
    else this.covers[order.level] = { ...order, words };
  }

  #standsFor({ eye, pixel, acreage }: Sight, ahead: number): StandOrder[] {
    const [west, north, east, south] = 'box' in acreage ? acreage.box : [-Infinity, -Infinity, Infinity, Infinity];
    const found = this.species.flatMap((species, rule) => {
      const reach = ahead * reachesOf(species, pixel)[3];
      const tilesAlong = (middle: number, low: number, high: number): number[] => {
        const first = Math.floor(Math.max(low, middle - reach) / species.side);
        const end = Math.ceil(Math.min(high, middle + reach) / species.side);
        // A very short period has very small tiles.
        const spare = Math.max(0, end - first - Math.floor(Math.sqrt(MOST_STANDS)));
        return Array.from({ length: end - first - spare }, (_, index) => first + (spare >> 1) + index);
      };
      // An endless land may be higher or lower than its grid.
      const [low, high] = acreage.range;
      const range: Range = 'box' in acreage ? acreage.range : [2 * low - high, 2 * high - low];
      return tilesAlong(eye[2], north, south)
        .flatMap((row) => tilesAlong(eye[0], west, east).map((column) => ({ rule, column, row })))
        .map((order) => ({ order, share: distanceTo(boxOf(order, this.species), range, eye) / reach }));
    });
    return found
      .filter(({ share }) => share < 1)
      .sort((a, b) => a.share - b.share)
      .slice(0, MOST_STANDS)
      .map(({ order }) => order);
  }

  #coversFor({ eye, acreage }: Sight): CoverOrder[] {
    if ('box' in acreage) {
      const [west, north, east, south] = acreage.box;
      const width = Math.max(east - west, south - north);
      const side = Math.min(
        GRID_SIDE,
        PATCH * Math.ceil(width / Math.max(acreage.spacing, this.chief.spacing) / PATCH),
      );
      const spacing = width / (side - 6);
      return [
        { level: 0, column: Math.floor(west / spacing) - 2, row: Math.floor(north / spacing) - 2, spacing, side },
      ];
    }
    const coarsest = acreage.reach / SERVED / FLIGHT_SIDE;
    const count = Math.min(MOST_COVERS, 1 + Math.max(0, Math.floor(Math.log2(coarsest / this.chief.spacing))));
    return Array.from({ length: count }, (_, level) => {
      const spacing = coarsest / 2 ** (count - 1 - level);
      // It moves in eighths of its width.
      const start = (at: number): number => (FLIGHT_SIDE / 8) * (Math.round(at / spacing / (FLIGHT_SIDE / 8)) - 4);
      return { level, column: start(eye[0]), row: start(eye[2]), spacing, side: FLIGHT_SIDE };
    });
  }
}
