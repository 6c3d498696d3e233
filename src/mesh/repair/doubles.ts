// Faces that a mesh has twice: by mistake, or as the wall between two solids that touch.
import { patchesOf, type Patch } from './patches.js';
import { sidesAround, type Shell } from './shell.js';
import { Unions } from './unions.js';

/** Of the square root of a patch's area. */
const TOLERANCE = 1e-5;

/** Two patches with one border are the same surface if they have the same area and middle, however each is cut. */
function coincide(one: Patch, other: Patch): boolean {
  const apart = Math.hypot(...one.moment.map((each, axis) => each / one.area - other.moment[axis] / other.area));
  return Math.abs(one.area - other.area) <= TOLERANCE * one.area && apart <= TOLERANCE * Math.sqrt(one.area);
}

/** 1 for each triangle to drop: all of a wall between solids, which makes them one, and all but one of any other copies. */
export function findDoubles(shell: Shell): Uint8Array {
  if (shell.crowded.length === 0) return new Uint8Array(0);
  const { patches, patchOf } = patchesOf(shell);
  const edges = shell.crowded.map((edge) => sidesAround(shell, edge).map((side) => patchOf[Math.floor(side / 3)]));
  const borders = patches.map(() => '');
  edges.forEach((around, edge) => around.forEach((patch) => (borders[patch] += `${edge} `)));

  const byBorder = new Map<string, number[]>();
  const [isCopy, hasTwin] = [new Uint8Array(patches.length), new Uint8Array(patches.length)];
  borders.forEach((border, patch) => {
    if (!border) return;
    const earlier = byBorder.get(border) ?? [];
    const first = earlier.find((other) => coincide(patches[other], patches[patch]));
    if (first === undefined) byBorder.set(border, [...earlier, patch]);
    else isCopy[patch] = hasTwin[patch] = hasTwin[first] = 1;
  });

  // Doubled patches that adjoin are a wall if the rest of the mesh closes round them without their help.
  const unions = new Unions(patches.length);
  const doubled = edges.map((around) => around.filter((patch) => hasTwin[patch]));
  for (const around of doubled) for (const patch of around) unions.join(around[0], patch);
  const [enclosed, needed] = [new Set<number>(), new Set<number>()];
  doubled.forEach((around, edge) => {
    const others = edges[edge].length - around.length;
    if (around.length > 0 && others > 0) (others % 2 === 0 ? enclosed : needed).add(unions.rootOf(around[0]));
  });
  const dropped = isCopy.map(
    (copy, patch) => copy | Number(enclosed.has(unions.rootOf(patch)) && !needed.has(unions.rootOf(patch))),
  );
  return Uint8Array.from(patchOf, (patch) => dropped[patch] ?? 0);
}
