// What the meshes of a bake came to, in words.
import { formatCount, formatFigure, rounded } from '../../../format.js';
import type { MeshFigures } from './mesh-file.js';
import { isSimplified, type MeshSettings } from './settings.js';

const largest = (meshes: readonly MeshFigures[], of: (mesh: MeshFigures) => number): number =>
  meshes.reduce((most, mesh) => Math.max(most, of(mesh)), 0);

/** Rounded up, so that what is said stays true. */
function errorOf(meshes: readonly MeshFigures[]): string {
  const error = largest(meshes, (mesh) => mesh.error);
  const near = rounded(error);
  return formatFigure(near >= error ? near : near + 10 ** (Math.floor(Math.log10(error)) - 2));
}

/** Sentences on a simplified mesh and on a solid. A plain mesh needs none. */
export function describeMeshes(settings: MeshSettings, meshes: readonly MeshFigures[]): string[] {
  if (meshes.length === 0) return [];
  const isMany = meshes.length > 1;
  const total = meshes.reduce((sum, { triangles }) => sum + triangles, 0);
  const most = isMany ? `, at most ${formatCount(largest(meshes, ({ triangles }) => triangles))} in a file` : '';
  const size = [0, 1, 2].map((axis) =>
    formatFigure(
      largest(meshes, ({ size }) => size?.[axis] ?? 0),
      4,
    ),
  );
  return [
    isSimplified(settings) && `${formatCount(total)} triangles${most}, within ${errorOf(meshes)} of every height.`,
    settings.solid === true &&
      `${isMany ? 'Each block' : 'The block'} is ${size[0]} × ${size[1]}${settings.printSize ? ' mm' : ''}, and ${isMany ? 'up to ' : ''}${size[2]}${settings.printSize ? ' mm' : ''} tall.`,
  ].filter((line) => line !== false);
}

export function budgetWarning(
  { maxError, maxTriangles }: MeshSettings,
  meshes: readonly MeshFigures[],
): string | undefined {
  if (maxError === undefined || maxTriangles === undefined || meshes.every(({ error }) => error <= maxError))
    return undefined;
  return `${formatCount(maxTriangles)} triangles are too few for an error of ${maxError}, and reach ${errorOf(meshes)}. Allow more triangles.`;
}

/** What stands between a file that is likely to be printed and the printer. */
export function printingNote({ solid, printSize, format }: MeshSettings & { format: string }): string | undefined {
  if (format === '3mf' && !solid) return 'This is an open sheet, which cannot be printed. For a block, add --solid.';
  if (!solid || printSize || !['stl', '3mf'].includes(format)) return undefined;
  return "The block is in the terrain's units, which a slicer takes for millimetres. To make it 150 mm long, add --print-size 150.";
}
