import { mat4d } from 'wgpu-matrix';
import { InputError } from '../../../errors.js';
import type { Shading } from '../../../mesh/shading.js';
import { NO_MATERIAL, WHITE, type Material, type ReadContext, type ReadModel } from '../model.js';
import { Archive } from './archive.js';
import { readBuild, type Piece } from './build.js';
import { HEX_COLOR } from './names.js';
import { paintedFilament, readProject, type Project } from './slicers.js';

/** With more colours than this, as a scan has, they go on the vertices and are no materials. */
const MOST_COLOR_MATERIALS = 256;

const isBareColor = (material?: Material): material is Material => HEX_COLOR.test(material?.name ?? '');

function needsVertexColors(pieces: Piece[]): boolean {
  const distinct = new Set<string>();
  for (const { colors } of new Set(pieces.map(({ object }) => object))) {
    for (let at = 0; at < colors.length; at++) {
      const color = colors[at];
      if (!isBareColor(color)) continue;
      if (color.name !== colors[at - (at % 3)]?.name || distinct.add(color.name).size > MOST_COLOR_MATERIALS)
        return true;
    }
  }
  return false;
}

/** A triangle's own colour comes before a slicer's paint, and that before its part's filament. */
function materialOf(
  { object, filament }: Piece,
  triangle: number,
  { filaments }: Project,
  { warn }: ReadContext,
): Material | undefined {
  const painted = paintedFilament(object.paint.get(triangle) ?? '0');
  if (painted === undefined || (painted > 0 && painted > filaments.length))
    warn("A slicer's paint is left out where it covers only some of a triangle, or its filament is not in the file.");
  return object.colors[3 * triangle] ?? filaments[(painted || filament) - 1];
}

/** Reads all that is built as one mesh, in the main model file's unit. */
export function read3mf(bytes: Uint8Array, context: ReadContext): ReadModel {
  const archive = new Archive(bytes);
  const project = readProject(archive, context);
  const { unit, pieces } = readBuild(archive, project, context);
  if (pieces.length === 0)
    throw new InputError(
      'it has no mesh to build. If a slicer exported it as a sliced file, save the project instead.',
    );

  const onVertices = needsVertexColors(pieces);
  const [positions, colors, indices, materialIndices]: number[][] = [[], [], [], []];
  const materials: Material[] = [];
  const numbers = new Map<string, number>();
  const numberOf = (material?: Material): number => {
    if (!material || (onVertices && isBareColor(material))) return NO_MATERIAL;
    const key = `${material.name} ${material.color.join()}`;
    const number = numbers.get(key) ?? materials.push(material) - 1;
    numbers.set(key, number);
    return number;
  };

  for (const piece of pieces) {
    const { object, first, end, matrix: m } = piece;
    // A mirrored solid must stay a solid, so its triangles are turned over.
    const order = mat4d.determinant(m) < 0 ? [0, 2, 1] : [0, 1, 2];
    const vertices = new Map<number | string, number>();
    for (let triangle = first; triangle < end; triangle++) {
      materialIndices.push(numberOf(materialOf(piece, triangle, project, context)));
      for (const corner of order) {
        const [own, color] = [object.indices[3 * triangle + corner], object.colors[3 * triangle + corner]];
        const tint = onVertices && isBareColor(color) ? color : undefined;
        const key = tint ? own + tint.name : own;
        let vertex = vertices.get(key);
        if (vertex === undefined) {
          vertices.set(key, (vertex = positions.length / 3));
          const [x, y, z] = object.positions.slice(3 * own, 3 * own + 3);
          for (let row = 0; row < 3; row++) positions.push(m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12]);
          if (onVertices) colors.push(...(tint?.color ?? WHITE));
        }
        indices.push(vertex);
      }
    }
  }
  return {
    positions: Float64Array.from(positions),
    indices: Uint32Array.from(indices),
    attributes: onVertices ? { color: { size: 4, values: Float64Array.from(colors) } } : {},
    ...(materials.length > 0 && { materialIndices: Uint32Array.from(materialIndices) }),
    materials,
    unit,
    shading: { isPart: true } satisfies Partial<Shading>,
    parts: pieces.map(({ name, first, end, assembly }) => ({ name, triangles: end - first, assembly })),
  };
}
