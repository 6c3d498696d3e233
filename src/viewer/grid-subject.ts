import type { Field } from '../field/field.js';
import { createDraft } from '../field/drafts.js';
import { gatedBy, listWavelengths } from '../field/gated.js';
import type { Gpu } from '../gpu/adapter.js';
import { shrunkSize, sidesOf, type GridSize } from '../recipe/overrides.js';
import { GridScene } from '../render/grid/scene.js';
import type { Scene } from '../render/scene.js';
import { dismiss } from './messages.js';
import type { Terrain } from './state.js';
import type { Subject } from './subject.js';

/** The sides of grids that each kind of adapter computes within a frame. */
const [SOFTWARE_SIDE, HARDWARE_SIDE] = [256, 1024];

/** A stand-in is worth its memory for a grid with more than this many times its vertices. */
const LEAST_SAVING = 4;

/** The size of a grid's stand-in, if it gets one. */
export function standInSize(size: GridSize, software: boolean): [number, number] | undefined {
  const [columns, rows] = sidesOf(size);
  const side = software ? SOFTWARE_SIDE : HARDWARE_SIDE;
  return columns * rows > LEAST_SAVING * side ** 2 ? shrunkSize(size, side) : undefined;
}

/** The ground beneath the first erosion, if there is any. */
function uneroded({ recipe, rasters }: Field): Field | undefined {
  const { version, seed, grid, gate, period, curve, look, layers } = recipe;
  const count = layers.findIndex(({ kind, muted }) => kind === 'erosion' && !muted);
  if (count <= 0) return undefined;
  return createDraft({ version, seed, grid, gate, period, curve, look, layers: layers.slice(0, count) }, { rasters });
}

export function gridSubject(terrain: Terrain, field = terrain.field): Subject {
  const size = sidesOf(field.recipe.grid.size);
  const dropped = gatedBy(field, 1).wavelengths.filter(({ kept }) => kept === 0);
  const realiseAt = async (gpu: Gpu, old: Scene | undefined, [columns, rows]: [number, number]): Promise<Scene> =>
    old instanceof GridScene && old.grid.columns === columns && old.grid.rows === rows
      ? old
      : GridScene.create(gpu, field, [columns, rows]);
  return {
    terrain,
    field,
    note: dropped.length > 0 ? `Too fine for this grid, so only shaded: ${listWavelengths(dropped)}` : '',
    realise(gpu, old) {
      dismiss('adapter');
      return realiseAt(gpu, old, size);
    },
    async realiseStandIn(gpu, old) {
      const small = standInSize(size, gpu.software);
      return small && realiseAt(gpu, old, small);
    },
    plainer() {
      const bare = uneroded(field);
      return bare && gridSubject(terrain, bare);
    },
  };
}
