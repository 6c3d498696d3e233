// The coordinates that a terrain's mesh is written in. All tiles share them, so they still meet.
import { InputError } from '../../../errors.js';
import type { Field } from '../../../field/field.js';
import { columnX, resolveGrid, rowZ } from '../../../field/grid.js';
import { formatFigure } from '../../../format.js';
import { boxOf } from '../../../mesh/mesh.js';
import type { Channel, LazyMesh } from '../../mesh/lazy-mesh.js';
import type { MeshSettings } from './settings.js';

/** With y up. Columns and rows are those of the whole grid. */
export interface Coordinates {
  x(this: void, column: number): number;
  y(this: void, height: number): number;
  z(this: void, row: number): number;
  /** The y of a solid's base. */
  readonly floor: number;
}

type FileSettings = MeshSettings & { format: string; recenter: boolean };

/** As a share of the longer side. */
const USUAL_BASE = 0.02;

/** Eight steps of a float32, as a share of its value. */
const THINNEST_BASE = 2 ** -20;

/** What a millimetre of a print is in its file, since a glTF is in metres. It is 1 for any other mesh. */
export function unitOf({ printSize, format }: FileSettings): number {
  return printSize && format === 'glb' ? 0.001 : 1;
}

/** `lowest` is the lowest height of the whole grid. Only a solid needs it. */
export function coordinatesOf(field: Field, settings: FileSettings, lowest: number): Coordinates {
  const { recenter, solid, printSize, exaggeration = 1 } = settings;
  const grid = resolveGrid(field);
  const longerSide = grid.spacing * (Math.max(grid.columns, grid.rows) - 1);
  const { base = USUAL_BASE * (printSize ?? longerSide) } = settings;
  if (printSize) {
    const unit = unitOf(settings);
    const scale = (unit * printSize) / longerSide;
    requireThickness(base, printSize);
    return {
      x: (column) => column * grid.spacing * scale,
      y: (height) => (height - lowest) * exaggeration * scale + unit * base,
      z: (row) => (row - (grid.rows - 1)) * grid.spacing * scale,
      floor: 0,
    };
  }
  if (solid) requireThickness(base, Math.max(longerSide, Math.abs(lowest * exaggeration)));
  const [originX, originZ] = recenter ? grid.center : [0, 0];
  return {
    x: (column) => columnX(grid, column) - originX,
    y: (height) => height * exaggeration,
    z: (row) => rowZ(grid, row) - originZ,
    floor: lowest * exaggeration - base,
  };
}

function requireThickness(base: number, beside: number): void {
  if (base < THINNEST_BASE * beside)
    throw new InputError(
      `base is ${base}, which a file's rounding could lose. Give at least ${formatFigure(2 * THINNEST_BASE * beside, 1)}.`,
    );
}

/** A quarter turn about x, after which y is north. */
export function withZUp(mesh: LazyMesh): LazyMesh {
  const turned = ({ size, read }: Channel): Channel => ({
    size,
    read(vertex, dst) {
      read(vertex, dst);
      const up = dst[1];
      dst[1] = 0 - dst[2];
      dst[2] = up;
    },
  });
  const box = boxOf([mesh.box.low, mesh.box.high].flatMap(([x, y, z]) => [x, 0 - z, y]));
  return { ...mesh, box, position: turned(mesh.position), normal: turned(mesh.normal) };
}
