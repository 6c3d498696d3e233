// What each format leaves out of a model, in words.
import { formatFigure } from '../../format.js';
import { float32Origin, type Box } from '../../mesh/mesh.js';
import type { LazyMesh } from './lazy-mesh.js';
import { glbImageType, isWhite, type FullMaterial, type Model } from './model.js';
import { listed, quoted } from './names.js';

/** One sentence that lists what is left out, or none if nothing is. */
function leftOut(what: (string | false | undefined)[], why: string): string[] {
  const present = what.flatMap((each) => each || []);
  return present.length > 0 ? [`Left out: ${listed(present)}. ${why}`] : [];
}

function usedMaterials({ groups, materials }: LazyMesh): FullMaterial[] {
  return groups.flatMap(({ material }) => materials[material] ?? []);
}

/** Whether any vertex passes a test of one attribute. */
function someVertex(
  { vertices, attributes }: LazyMesh,
  name: string,
  test: (values: Float64Array) => boolean,
): boolean {
  const [channel, values] = [attributes[name], new Float64Array(4).fill(1)];
  for (let vertex = 0; channel && vertex < vertices; vertex++) {
    channel.read(vertex, values);
    if (test(values)) return true;
  }
  return false;
}

/** What only the format that the materials came from can hold. */
function lostExtras(materials: FullMaterial[]): string[] {
  const extrasOf = (fromMtl: boolean): string[] =>
    materials.flatMap(({ mtl, extras = [] }) => (Boolean(mtl) === fromMtl ? extras : []));
  return [
    ...leftOut(extrasOf(true), 'An OBJ would keep these statements of its materials.'),
    ...leftOut(extrasOf(false), 'A GLB would keep these parts of its materials.'),
  ];
}

/** What OBJ and PLY lack alike. `foreign` are the materials that came from another format. */
function lostBesideGlb(mesh: LazyMesh, foreign: FullMaterial[]): string[] {
  const wrapsItsOwnWay =
    foreign.some(({ placement }) => placement?.clamped) &&
    someVertex(mesh, 'uv', ([u, v]) => Math.max(Math.abs(u - 0.5), Math.abs(v - 0.5)) > 0.501);
  const undecodable = foreign.flatMap(({ texture }) => (texture && /\.ktx2$/.test(texture.name) ? texture.name : []));
  return [
    ...lostExtras(foreign),
    ...leftOut(
      [
        'uv1' in mesh.attributes && "UVs other than the colour texture's",
        usedMaterials(mesh).some(({ normalMap }) => normalMap) && 'normal maps',
        wrapsItsOwnWay && 'clamping or mirroring of textures',
      ],
      'A GLB would keep them.',
    ),
    ...(undecodable.length > 0 ? ['Its textures are KTX2, which few programs open outside a GLB.'] : []),
  ];
}

export function lostInGlb(mesh: LazyMesh): string[] {
  if (mesh.gltf) return [];
  const materials = usedMaterials(mesh);
  const images = materials.flatMap(({ texture, normalMap }) => [texture, normalMap].flatMap((each) => each ?? []));
  return [
    ...(mesh.attributes.uv
      ? leftOut(
          images.map((image) => !glbImageType(image) && quoted(image.name)),
          'A GLB holds only PNG and JPEG images. Convert them, or write an OBJ.',
        )
      : leftOut(
          images.map(({ name }) => quoted(name)),
          'The mesh has no UVs to place a texture by.',
        )),
    ...lostExtras(materials),
  ];
}

export function lostInObj(mesh: LazyMesh): string[] {
  return [
    ...lostBesideGlb(
      mesh,
      usedMaterials(mesh).filter(({ mtl }) => !mtl),
    ),
    ...leftOut([someVertex(mesh, 'color', (color) => color[3] < 1) && "the vertices' opacity"], 'OBJ cannot hold it.'),
  ];
}

export function lostInPly(mesh: LazyMesh): string[] {
  const materials = usedMaterials(mesh);
  return [
    ...lostBesideGlb(mesh, materials),
    ...leftOut(
      [mesh.attributes.color && materials.some(({ color }) => !isWhite(color)) && "the materials' colours"],
      "The PLY has the vertices' own. A GLB or an OBJ would keep both.",
    ),
  ];
}

/** How far apart float32 values are at a mesh's coordinates, if its distance from the origin makes that harm its shape. */
export function harmfulRounding(box: Box, triangles: number): number | undefined {
  const farthest = Math.max(...float32Origin(box).map(Math.abs));
  const step = 2 ** (Math.floor(Math.log2(farthest)) - 23);
  const typicalEdge = box.diagonal / Math.sqrt(triangles);
  return step > Math.min(typicalEdge / 100, box.diagonal / 1e4) ? step : undefined;
}

/** The command line puts its own flag in the place of these words. */
export const CENTER_IT = 'Centre it first';

export function describeRounding(step: number, mend = CENTER_IT): string {
  return `The mesh lies far from the origin, so an STL rounds its coordinates to steps of ${formatFigure(step)}. ${mend}, or write GLB, OBJ or PLY.`;
}

export function lostInStl(mesh: LazyMesh): string[] {
  const { uv, color } = mesh.attributes;
  const materials = usedMaterials(mesh);
  const step = harmfulRounding(mesh.box, mesh.triangles);
  return [
    ...leftOut(
      [
        color && 'colours',
        uv && 'UVs',
        materials.length > 0 && 'materials',
        materials.some(({ texture }) => texture) && 'textures',
      ],
      'An STL holds triangles alone.',
    ),
    ...(step ? [describeRounding(step)] : []),
  ];
}

export function lostIn3mf(mesh: LazyMesh): string[] {
  const materials = usedMaterials(mesh);
  return [
    ...leftOut(
      [
        materials.some(({ texture }) => texture) && 'textures',
        materials.some(({ normalMap }) => normalMap) && 'normal maps',
        mesh.materials.length > 0 && mesh.attributes.uv && 'UVs',
      ],
      'A 3MF is written with colours alone. A GLB would keep them.',
    ),
    ...lostExtras(materials),
  ];
}

/** What only a 3MF holds. Programs take a GLB to be in metres, and slicers take the rest to be in millimetres. */
export function lostBeside3mf({ unit, parts = [] }: Model, extension: string): string[] {
  if (extension === '3mf') return [];
  const assumed = extension === 'glb' ? 'meter' : 'millimeter';
  return [
    ...leftOut([parts.length > 1 && `its division into ${parts.length} parts`], 'A 3MF would keep it.'),
    ...leftOut(
      [unit && unit !== assumed && `its unit, the ${unit}`],
      `The numbers are the same, and other programs will take them for ${assumed}s. A 3MF would keep it.`,
    ),
  ];
}
