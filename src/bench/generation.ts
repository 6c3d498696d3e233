import type { Field } from '../field/field.js';
import { submit } from '../gpu/adapter.js';
import type { GpuGrid } from '../gpu/grid/gpu-grid.js';
import type { Work } from './timing.js';

/** Of the grid's width. The circle is small, so that the same land is timed throughout. */
const RADIUS = 0.02;

/** A centre that circles the recipe's, by a radian a frame. It never comes back to a place. */
export function movingCenter({ recipe: { grid } }: Field, time: number): [number, number] {
  const radius = RADIUS * grid.extent;
  return [grid.center[0] + radius * Math.cos(60 * time), grid.center[1] + radius * Math.sin(60 * time)];
}

/** Generation from nothing. A grid that stays in its place may keep its still layers, so this one moves. */
export function generationOf(device: GPUDevice, grid: GpuGrid, field: Field): Work {
  return (time) => submit(device, (encoder) => grid.encode(encoder, { time, center: movingCenter(field, time) }));
}
