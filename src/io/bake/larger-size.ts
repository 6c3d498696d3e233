import { generateGrid } from '../../cpu/generate-grid.js';
import { InputError } from '../../errors.js';
import { createField, type Field } from '../../field/field.js';
import { applyOverrides, sidesOf, type GridSize } from '../../recipe/overrides.js';
import { engines } from './engines.js';
import { checkRequest, sizingEngine, type BakeRequest } from './request.js';
import { refinedSide } from './strips.js';
import { joinedSize, tileSides, type Pair } from './tiling.js';

function engineSides(request: BakeRequest, least: Pair): Pair {
  const engine = sizingEngine(request);
  const { sides = [], square = false } = engine ? engines[engine] : {};
  const atLeast = (side: number): number => sides.find((each) => each >= side) ?? side;
  return square ? [atLeast(least[0]), atLeast(least[0])] : [atLeast(least[0]), atLeast(least[1])];
}

/** The smallest size from `least` up with which the same request is taken, if there is one. */
export function largerSize(field: Field, request: BakeRequest, least: GridSize): GridSize | undefined {
  const { counts, sharedEdges, detail, time } = request;
  const sides = engineSides(request, tileSides(sidesOf(least), counts, sharedEdges, Math.ceil));
  const [columns, rows] = joinedSize(sides, counts, sharedEdges);
  try {
    const larger = createField(applyOverrides(field.recipe, { size: [columns, rows] }), field);
    checkRequest(larger, request.stem + request.extension, { ...request, tiles: request.tiled ? counts : undefined });
    // Finer wavelengths may be more than float64 resolves so far out. One vertex shows it.
    const size = [refinedSide(columns, detail), refinedSide(rows, detail)] as const;
    generateGrid(larger, { size, time, window: { column: 0, row: 0, columns: 1, rows: 1 } });
    return columns === rows ? columns : [columns, rows];
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
