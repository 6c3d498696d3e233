import { messageOf } from '../../errors.js';
import type { Field } from '../../field/field.js';
import { pixelAngle, type Camera } from '../../render/camera.js';
import type { Scene } from '../../render/scene.js';
import { Forest, type Sight } from '../../scatter/forest/forest.js';
import { isPlanted } from '../../scatter/forest/species.js';
import { isSameRasters } from '../alike.js';
import { say } from '../messages.js';
import { element } from '../page.js';
import type { Terrain } from '../state.js';
import { Nursery } from './nursery.js';

/** How many stands of trees one request grows. The next request follows the camera and the recipe as they are then. */
const STANDS_AT_ONCE = 4;

/** A still picture is drawn again no more often than this while the forest grows. */
const SHOW_EVERY_MS = 700;

/** Two fields with the same key have the same trees and rocks. */
function keyOf({ recipe }: Field): string {
  const { seed, period, layers, curve, scatter, look } = recipe;
  return JSON.stringify([seed, period, layers, curve, scatter, look?.water?.level]);
}

interface Planting {
  readonly field: Field;
  readonly key: string;
  readonly opening: number;
  readonly forest: Forest;
  failed?: boolean;
}

/** Keeps a forest grown around the camera. */
export class Planter {
  /** Goes up whenever the picture should be drawn again. */
  growth = 0;
  readonly #nursery = new Nursery();
  readonly #canvas = element('picture', HTMLCanvasElement);
  #planting: Planting | undefined;
  #seen: Field | undefined;
  #sight: Sight | undefined;
  /** The last sight for which the forest lacked nothing, as JSON. */
  #served = '';
  #busy = false;

  get busy(): boolean {
    return this.#busy;
  }

  /** The forest to draw. It grows only while `ready`, so as not to hold up the land's own erosion. */
  follow({ field, opening }: Terrain, { soil }: Scene, camera: Camera, ready: boolean): Forest | undefined {
    if (!soil || !isPlanted(field)) return (this.#sight = undefined);
    if (field !== this.#seen) this.#change(field, opening);
    const { clientWidth, clientHeight } = this.#canvas;
    const pixel = pixelAngle(camera, clientWidth || 1, clientHeight || 1) / devicePixelRatio;
    this.#sight = ready ? { eye: camera.eye, pixel, acreage: soil.acreage } : undefined;
    if (ready && !this.#busy && this.#served !== JSON.stringify(this.#sight)) void this.#catchUp();
    return this.#planting?.forest;
  }

  #change(field: Field, opening: number): void {
    const [old, key] = [this.#planting, keyOf(field)];
    this.#seen = field;
    if (old?.key === key && isSameRasters(field.rasters, old.field.rasters)) return;
    this.#planting = {
      field,
      key,
      opening,
      forest: new Forest(field, old?.opening === opening ? old.forest : undefined),
    };
    this.#served = '';
  }

  async #catchUp(): Promise<void> {
    this.#busy = true;
    let [shownAt, unshown] = [performance.now(), false];
    while (this.#planting && this.#sight && !this.#planting.failed) {
      const planting = this.#planting;
      const lacking = planting.forest.lacking(this.#sight);
      if (lacking.length === 0) {
        this.#served = JSON.stringify(this.#sight);
        break;
      }
      const orders = lacking.slice(0, STANDS_AT_ONCE).filter((order, index) => index === 0 || 'rule' in order);
      try {
        const grown = await this.#nursery.grow(planting.field, orders);
        orders.forEach((order, index) => planting.forest.take(order, grown[index]));
      } catch (error) {
        planting.failed = true;
        if (planting === this.#planting) say('input', `The scatter could not be placed. ${messageOf(error)}`);
      }
      unshown = performance.now() - shownAt < SHOW_EVERY_MS;
      if (!unshown) [shownAt, this.growth] = [performance.now(), this.growth + 1];
    }
    if (unshown) this.growth++;
    this.#busy = false;
  }
}
