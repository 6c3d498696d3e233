// Which triangles are reversed. A solid faces outwards, and a cavity in one faces into the cavity. An open sheet has no
// outside, so it faces as most of it does.
import { patchesOf, type Patch, type Patches } from './patches.js';
import { sidesAround, type Shell } from './shell.js';
import { boxSearch, inFloat32 } from './tree.js';
import { Unions } from './unions.js';

/** A surface still has an inside if its holes come to under this share of its area. */
const SMALL_HOLES = 0.1;

/** Of area^1.5. A ball has 0.094, and less than this is a sheet with two sides. */
const LEAST_VOLUME = 1e-9;

/** Patches that together enclose something. */
interface Enclosure {
  readonly volume: number;
  readonly sample: number;
  isReversed: boolean;
}

function enclosureOf(patches: Patch[]): Enclosure | undefined {
  const sum = (of: (patch: Patch) => number): number => patches.reduce((total, patch) => total + of(patch), 0);
  const area = sum((patch) => patch.area);
  const gap = [0, 1, 2].map((axis) => sum(({ vector }) => vector[axis]));
  // Measured from its own middle, holes change a volume least.
  const volume = gap.reduce(
    (total, each, axis) => total - (each * sum(({ moment }) => moment[axis])) / area / 3,
    sum((patch) => patch.volume),
  );
  const encloses = Math.hypot(...gap) < SMALL_HOLES * area && Math.abs(volume) > LEAST_VOLUME * area ** 1.5;
  return encloses ? { volume, sample: patches[0].sample, isReversed: false } : undefined;
}

/** Each patch's enclosure. Those that are not closed on their own are joined at the edges that they crowd. */
function enclosuresOf(shell: Shell, { patches, patchOf }: Patches): (Enclosure | undefined)[] {
  const unions = new Unions(patches.length);
  for (const edge of shell.crowded) {
    const open = sidesAround(shell, edge)
      .map((side) => patchOf[Math.floor(side / 3)])
      .filter((patch) => patches[patch].balance !== 0);
    for (const patch of open) unions.join(open[0], patch);
  }
  const members = patches.map((): Patch[] => []);
  patches.forEach((patch, at) => members[unions.rootOf(at)].push(patch));
  const enclosures = members.map(enclosureOf);
  return patches.map((_, at) => enclosures[unions.rootOf(at)]);
}

/** Returns a function that gives the larger enclosures that one lies inside: those that a ray from it, either way, passes an odd number of times. */
function holderSearch(
  { indices, box, ...shell }: Shell,
  enclosureAt: (triangle: number) => Enclosure | undefined,
): (enclosure: Enclosure) => Enclosure[] {
  const positions = inFloat32(shell.positions, box.center);
  const search = boxSearch({ positions, indices });
  const cornersOf = (triangle: number): Float32Array[] =>
    [0, 1, 2].map((corner) =>
      positions.subarray(3 * indices[3 * triangle + corner], 3 * indices[3 * triangle + corner] + 3),
    );
  return (enclosure) => {
    // Uneven shares keep the ray off the edges of a regular mesh.
    const [a, b, c] = cornersOf(enclosure.sample);
    const [x, y, z] = [0, 1, 2].map((axis) => 0.2718 * a[axis] + 0.3141 * b[axis] + 0.4141 * c[axis]);
    const sides = new Map<Enclosure, number>();
    search([-Infinity, y, z, Infinity, y, z], (triangle) => {
      const [other, corners] = [enclosureAt(triangle), cornersOf(triangle)];
      const areas = corners.map((_, at) => {
        const [from, to] = [corners[(at + 1) % 3], corners[(at + 2) % 3]];
        return (from[1] - y) * (to[2] - z) - (from[2] - z) * (to[1] - y);
      });
      if (!other || !(areas.every((area) => area > 0) || areas.every((area) => area < 0))) return;
      const ahead =
        areas.reduce((sum, area, at) => sum + area * (corners[at][0] - x), 0) / (areas[0] + areas[1] + areas[2]);
      // One bit for each way along the ray, which is set after an odd number of hits.
      sides.set(other, (sides.get(other) ?? 0) ^ (ahead > 0 ? 1 : 2));
    });
    return [...sides].flatMap(([other, odd]) =>
      odd === 3 && Math.abs(other.volume) > Math.abs(enclosure.volume) ? other : [],
    );
  };
}

/** 1 for each triangle that must be turned over. */
export function findReversed(shell: Shell, all = patchesOf(shell)): Uint8Array {
  const { patchOf, against } = all;
  const ofPatches = enclosuresOf(shell, all);
  const enclosures = [...new Set(ofPatches)].flatMap((enclosure) => enclosure ?? []);
  if (enclosures.every(({ volume }) => volume > 0)) return against;

  const holdersOf = enclosures.length > 1 ? holderSearch(shell, (triangle) => ofPatches[patchOf[triangle]]) : () => [];
  for (const enclosure of enclosures.sort((a, b) => Math.abs(b.volume) - Math.abs(a.volume))) {
    const holder = holdersOf(enclosure)
      .sort((a, b) => Math.abs(a.volume) - Math.abs(b.volume))
      .at(0);
    // In a solid, either winding makes sense: a cavity, or a second solid. It is turned only along with its holder.
    enclosure.isReversed = holder && holder.volume > 0 !== holder.isReversed ? holder.isReversed : enclosure.volume < 0;
  }
  return against.map((isAgainst, triangle) => isAgainst ^ Number(ofPatches[patchOf[triangle]]?.isReversed ?? 0));
}
