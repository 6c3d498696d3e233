import { surveyHeights, type Range } from '../cpu/survey.js';
import { isAnimated, type Field } from '../field/field.js';
import { resolveGrid, type GridOptions } from '../field/grid.js';
import { ComputedGrid } from '../gpu/grid/gpu-grid.js';
import type { Orbit } from './camera.js';
import { GridSurface } from './grid-surface.js';
import type { Output } from './pipeline.js';
import type { Painter, Scene } from './scene.js';

type Size = GridOptions['size'];

interface Subject {
  readonly field: Field;
  readonly animated: boolean;
  readonly range: Range;
  readonly home: Orbit;
}

function study(field: Field, size: Size): Subject {
  const { columns, rows, spacing, center } = resolveGrid(field, { size });
  const [low, high] = surveyHeights(field, { size });
  const span = Math.max(spacing * (Math.max(columns, rows) - 1), 1.5 * (high - low));
  return {
    field,
    animated: isAnimated(field),
    range: high > low ? [low, high] : [low - span, high + span],
    home: {
      target: [center[0], (low + high) / 2 - 0.12 * span, center[1]],
      distance: 1.3 * span,
      yaw: 0.6,
      pitch: 0.5,
    },
  };
}

/** A height field on one grid. */
export class GridScene implements Scene {
  readonly grid: ComputedGrid;
  readonly surface: GridSurface;
  #subject: Subject;

  static async create(output: Output, field: Field, size?: Size): Promise<GridScene> {
    const subject = study(field, size);
    return new GridScene(output, await ComputedGrid.create(output.device, field, { size }), subject);
  }

  private constructor(output: Output, grid: ComputedGrid, subject: Subject) {
    this.grid = grid;
    this.surface = new GridSurface(output, grid);
    this.#subject = subject;
  }

  get vertices(): number {
    return this.grid.columns * this.grid.rows;
  }

  get home(): Orbit {
    return this.#subject.home;
  }

  setField(field: Field): void {
    const subject = study(field, [this.grid.columns, this.grid.rows]);
    this.grid.setField(field);
    this.#subject = subject;
  }

  isStale(time: number): boolean {
    const { frame } = this.grid;
    return frame?.field !== this.#subject.field || (this.#subject.animated && frame.time !== time);
  }

  compute(encoder: GPUCommandEncoder, time: number, timestampWrites?: GPUComputePassTimestampWrites): void {
    this.grid.encode(encoder, { time, timestampWrites });
  }

  draw(painter: Painter): void {
    if (this.grid.frame) this.surface.draw(painter, this.grid.frame, this.#subject.range);
  }

  destroy(): void {
    this.grid.destroy();
    this.surface.destroy();
  }
}
