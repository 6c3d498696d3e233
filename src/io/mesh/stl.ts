import { InputError } from '../../errors.js';
import { faceVector } from '../../mesh/mesh.js';
import { show } from '../../recipe/validate.js';
import { decodeText, encodeText } from '../bytes.js';
import { records } from './chunks.js';
import type { LazyFile, LazyMesh } from './lazy-mesh.js';
import { requireTriangles } from './limits.js';
import type { ReadContext, ReadModel } from './model.js';
import { readable } from './names.js';
import { forEachLine, toNumbers } from './words.js';

const [HEADER_BYTES, FACET_BYTES] = [84, 50];

const NO_COLORS =
  'Its colours are left out, since programs disagree on how an STL holds them. Export it as PLY to keep them.';

/** A facet's last two bytes are spare, and some programs keep a colour there. Others fill them with zeros or spaces. */
function hasColors(view: DataView, count: number): boolean {
  for (let triangle = 1; triangle <= count; triangle++) {
    const spare = view.getUint16(HEADER_BYTES + FACET_BYTES * triangle - 2);
    if (spare !== 0 && spare !== 0x2020) return true;
  }
  return false;
}

function readBinary(view: DataView, count: number): Float64Array {
  requireTriangles(count);
  return new Float64Array(9 * count).map((_, at) => {
    const triangle = Math.floor(at / 9);
    const value = view.getFloat32(HEADER_BYTES + FACET_BYTES * triangle + 12 + 4 * (at % 9), true);
    if (!Number.isFinite(value))
      throw new InputError(`triangle ${triangle + 1} has the coordinate ${value}. Export the file again.`);
    return value;
  });
}

function readText(bytes: Uint8Array, { warn }: ReadContext): Float64Array {
  const positions: number[] = [];
  let [corners, last] = [0, ''];
  forEachLine(bytes, (words) => {
    // Some writers put a space in "end solid", and some none in "outerloop".
    last = words[0].toLowerCase();
    if (last === 'end') last += words.at(1)?.toLowerCase() ?? '';
    if (last === 'vertex') {
      positions.push(...toNumbers(words, 1, 3));
      if (words.length > 4) throw new InputError(`a vertex has ${words.length - 1} numbers, and needs 3.`);
      corners++;
    } else if (last === 'endfacet' || last === 'endsolid') {
      if (corners !== (last === 'endfacet' ? 3 : 0))
        throw new InputError(`a facet has ${corners} vertices, and needs 3. Export the file again.`);
      corners = 0;
    } else if (last === 'color') warn(NO_COLORS);
    else if (!['solid', 'facet', 'outer', 'outerloop', 'endloop'].includes(last)) {
      throw new InputError(`${show(readable(words[0]))} is no word of STL. Check that the file is one, and whole.`);
    }
  });
  if (last !== 'endsolid')
    throw new InputError(
      `it ends after ${Math.floor(positions.length / 9)} triangles with no "endsolid". The file is cut short; export it again.`,
    );
  return Float64Array.from(positions);
}

/** Binary files may start with "solid" too, so the length decides. */
export function readStl(bytes: Uint8Array, context: ReadContext): ReadModel {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const count = bytes.length >= HEADER_BYTES ? view.getUint32(80, true) : 0;
  const expected = HEADER_BYTES + FACET_BYTES * count;
  const start = decodeText(bytes.subarray(0, 512));
  const isText = expected !== bytes.length && /^\s*solid/i.test(start) && !start.includes('\0');
  // Some writers pad a binary file by a few bytes.
  if (!isText && (bytes.length < expected || bytes.length >= expected + FACET_BYTES)) {
    throw new InputError(
      `its header, at byte 80, states ${count} triangles, which take ${expected} bytes, but it has ${bytes.length}. It is cut short, or is no STL.`,
    );
  }
  const positions = isText ? readText(bytes, context) : readBinary(view, count);
  if (!isText && (start.includes('COLOR=') || hasColors(view, count))) context.warn(NO_COLORS);
  return { positions, indices: new Uint32Array(positions.length / 3).map((_, vertex) => vertex) };
}

function* stlChunks({ triangles, corners, position }: LazyMesh): Iterable<Uint8Array> {
  const header = new Uint8Array(HEADER_BYTES);
  header.set(encodeText('terrawave'));
  new DataView(header.buffer).setUint32(80, triangles, true);
  yield header;
  const face = { positions: new Float64Array(9), indices: Uint32Array.of(0, 1, 2) };
  const points = [0, 3, 6].map((start) => face.positions.subarray(start));
  const [vertices, normal] = [new Float64Array(3), new Float64Array(3)];
  yield* records(triangles, FACET_BYTES, (triangle, chunk) => {
    corners.read(triangle, vertices);
    for (let corner = 0; corner < 3; corner++) position.read(vertices[corner], points[corner]);
    faceVector(face, 0, normal);
    const length = Math.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2) || 1;
    for (let axis = 0; axis < 3; axis++) chunk.float32(normal[axis] / length);
    for (let at = 0; at < 9; at++) chunk.float32(face.positions[at]);
    chunk.ascii('\0\0');
  });
}

export function writeStl(mesh: LazyMesh, name: string): LazyFile[] {
  return [{ name, chunks: stlChunks(mesh) }];
}
