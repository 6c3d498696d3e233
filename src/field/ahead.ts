// Which tiles of erosion a grid will read, so that they can be computed ahead of it, on the GPU or another thread.
import { DraftErosion } from '../erosion/draft.js';
import type { Erosion } from '../erosion/erosion.js';
import { grown, parentWindow, planesKept, windowAround, type NodeWindow } from '../erosion/sheet.js';
import { TILE, tilesOver } from '../erosion/tiles.js';
import { unread } from '../sources/eroded.js';
import { nodesUnder, type Lattice } from '../sources/lattice.js';
import type { Point } from '../sources/region.js';
import type { Source } from '../sources/source.js';
import type { Field } from './field.js';
import { allMasks, allTerms, layersOf, measuredMasks } from './formula.js';
import { bandGate, filtered, gateFormula, type EdgeGate } from './gate.js';
import { columnX, rowZ, type Grid } from './grid.js';
import { withWater } from './maps.js';
import { withMaterials, type WithMaterials } from './materials.js';

/** In vertices: how far beyond its window a grid's passes may read. */
export const BEYOND = 12;

export interface Area {
  readonly corner: Point;
  readonly size: Point;
}

export interface Wanted {
  readonly erosion: Erosion;
  /** Its place among the field's `erosions`, by which another thread finds its own. */
  readonly index: number;
  readonly level: number;
  readonly nodes: NodeWindow;
}

/** The ground that is read for a grid's window. */
export function groundRead(grid: Grid): Area {
  const { column, row, columns, rows } = grid.window;
  return {
    corner: [columnX(grid, column - BEYOND), rowZ(grid, row - BEYOND)],
    size: [(columns + 2 * BEYOND) * grid.spacing, (rows + 2 * BEYOND) * grid.spacing],
  };
}

/** A mask's source as a grid leaves it for the shading. One that the gate drops reads no lattice. */
export function swingOf(formula: WithMaterials, source: Source, { edge, gate }: EdgeGate): Source {
  const isKept = layersOf(withMaterials(formula))
    .flatMap(allMasks)
    .some(({ term }) => term.source === source && bandGate(term.band, edge, gate) > 0);
  return isKept ? filtered(source, edge, gate) : unread;
}

/** The lattices of erosions that a grid with this edge reads. */
export function erodedLattices(field: Field, edgeGate: EdgeGate): Lattice[] {
  if (field.erosions.length === 0) return [];
  const terms = layersOf(gateFormula(withWater(field), edgeGate.edge, edgeGate.gate)).flatMap(allTerms);
  const sources = [
    ...terms.map(({ source }) => source),
    ...measuredMasks(withMaterials(field)).map((source) => swingOf(field, source, edgeGate)),
  ];
  return sources.flatMap(({ lattices = [] }) => lattices).filter(({ eroded }) => eroded);
}

/** What it takes to read these lattices over an area. */
export function wantedIn(field: Field, lattices: readonly Lattice[], { corner, size }: Area): Wanted[] {
  const wanted = new Map<string, Wanted>();
  for (const lattice of lattices) {
    if (!lattice.eroded) continue;
    const { erosion, level } = lattice.eroded;
    const index = field.erosions.indexOf(erosion);
    wanted.set(`${index} ${level}`, { erosion, index, level, nodes: nodesUnder(lattice, corner, size) });
  }
  return [...wanted.values()];
}

/** It is empty for a field with no erosion or flow. */
export function wantedBy(field: Field, grid: Grid): Wanted[] {
  return wantedIn(field, erodedLattices(field, grid), groundRead(grid));
}

/** Computes it all now, unless the field is a draft. Tiles that are computed together share their aprons. */
export function computeFor(field: Field, grid: Grid): void {
  for (const { erosion, level, nodes } of wantedBy(field, grid))
    if (!(erosion instanceof DraftErosion)) erosion.exportTiles(level, nodes);
}

export function isReady({ erosion, level, nodes: { left, top, columns, rows } }: Wanted): boolean {
  return erosion.has(level, left, top, columns, rows);
}

function wholeTiles(nodes: NodeWindow): NodeWindow {
  const { left, top, columns, rows } = tilesOver(nodes);
  return { left: TILE * left, top: TILE * top, columns: TILE * columns, rows: TILE * rows };
}

/**
 * Windows over one area, with all that they are refined from: one for each level, in the order of the recipe and then
 * from coarse to fine.
 */
export function withCoarser(wanted: readonly Wanted[]): Wanted[] {
  const all = new Map<string, Wanted>();
  for (const { erosion, index, ...finest } of wanted) {
    for (let { level, nodes } = finest; level < erosion.settings.levels; level++) {
      const known = all.get(`${index} ${level}`);
      nodes = wholeTiles(known ? windowAround([known.nodes, nodes]) : nodes);
      all.set(`${index} ${level}`, { erosion, index, level, nodes });
      nodes = parentWindow(grown(nodes, erosion.laws[level].apron));
    }
  }
  return [...all.values()].sort((a, b) => a.index - b.index || b.level - a.level);
}

/** What the cache holds for these windows. */
export function bytesFor(wanted: readonly Wanted[]): number {
  return withCoarser(wanted).reduce(
    (sum, { level, nodes }) => sum + 4 * planesKept(level) * nodes.columns * nodes.rows,
    0,
  );
}
