import { distanceBetween, type Floats, type Geometry } from '../mesh.js';
import type { Surface } from '../weld.js';
import { scrambled } from './scrambled.js';

function hashesOf(positions: Floats): Int32Array {
  const words = new Int32Array(positions.buffer, positions.byteOffset, positions.byteLength / 4);
  const hashes = new Int32Array(positions.length / 3);
  const size = (words.length / hashes.length) | 0;
  for (let vertex = 0; vertex < hashes.length; vertex++) {
    let hash = 0;
    for (let at = size * vertex; at < size * (vertex + 1); at++) hash = scrambled(hash ^ words[at]);
    hashes[vertex] = hash;
  }
  return hashes;
}

/** For each vertex, the first with the very same coordinates. */
function firstCopies(positions: Floats, hashes: Int32Array, bits: number): Uint32Array {
  const owners = new Uint32Array(hashes.length);
  // Each entry is an owner, plus 1.
  const table = new Int32Array(1 << bits);
  for (let vertex = 0; vertex < owners.length; vertex++) {
    let entry = (hashes[vertex] >>> (32 - bits)) | 0;
    for (; table[entry] > 0; entry = (entry + 1) & (table.length - 1)) {
      const owner = table[entry] - 1;
      if (hashes[owner] === hashes[vertex] && distanceBetween(positions, owner, vertex) === 0) break;
    }
    if (table[entry] === 0) table[entry] = vertex + 1;
    owners[vertex] = table[entry] - 1;
  }
  return owners;
}

/**
 * The surface that a displacement moved. It gave the copies of a welded vertex the very same place `after`, so they are
 * found again far sooner than by welding.
 */
export function surfaceMoved({ positions, indices: given }: Geometry, after: Floats): Surface {
  const owners = firstCopies(after, hashesOf(after), Math.ceil(Math.log2(after.length / 2)));
  let vertex = 0;
  while (owners[vertex] === vertex) vertex++;
  if (vertex === owners.length) return { positions, indices: given, given };
  return { positions, indices: given.map((each) => owners[each]), given, owners };
}
