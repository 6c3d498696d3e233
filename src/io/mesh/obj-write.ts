import { encodeText } from '../bytes.js';
import { MOST_DECIMAL_BYTES, records, significantDigits, type Chunk } from './chunks.js';
import { lazyFileOf, type Channel, type LazyFile, type LazyMesh } from './lazy-mesh.js';
import { writeMtl } from './mtl-write.js';
import { stemOf } from './names.js';

const [SPACE, SLASH, LF] = encodeText(' /\n');

/** Room for a keyword and six numbers, or for a face's nine. */
const MOST_LINE_BYTES = 8 * MOST_DECIMAL_BYTES;

function* objChunks(mesh: LazyMesh, library: string | undefined, materialNames: string[]): Iterable<Uint8Array> {
  const { vertices, box, position, normal, corners, groups, faceted, copies = [] } = mesh;
  // Normals are numbered apart, so a hard edge need not part the surface.
  const distinct = vertices - copies.length;
  const { uv, color } = mesh.attributes;
  const digits = significantDigits(box);
  const values = new Float64Array(4);
  const numbers = (chunk: Chunk, { read }: Channel, vertex: number, count: number, significant: number): void => {
    read(vertex, values);
    for (let part = 0; part < count; part++) {
      chunk.uint8(SPACE);
      chunk.decimal(values[part], significant);
    }
  };
  const lines = (keyword: string, count: number, write: (index: number, chunk: Chunk) => void): Iterable<Uint8Array> =>
    records(count, MOST_LINE_BYTES, (index, chunk) => {
      chunk.ascii(keyword);
      write(index, chunk);
      chunk.uint8(LF);
    });

  if (library) yield encodeText(`mtllib ${library}\n`);
  yield* lines('v', distinct, (vertex, chunk) => {
    numbers(chunk, position, vertex, 3, digits);
    if (color) numbers(chunk, color, vertex, 3, 6);
  });
  if (uv) yield* lines('vt', distinct, (vertex, chunk) => numbers(chunk, uv, vertex, 2, 9));
  if (!faceted) yield* lines('vn', vertices, (vertex, chunk) => numbers(chunk, normal, vertex, 3, 6));
  // Nothing can end a material, so faces with none come first.
  const sorted = [...groups].sort((a, b) => Number(a.material in materialNames) - Number(b.material in materialNames));
  for (const { material, count, triangle } of sorted) {
    if (material in materialNames) yield encodeText(`usemtl ${materialNames[material]}\n`);
    yield* lines('f', count, (nth, chunk) => {
      corners.read(triangle(nth), values);
      for (let corner = 0; corner < 3; corner++) {
        const vertex = values[corner] < distinct ? values[corner] : copies[values[corner] - distinct];
        chunk.uint8(SPACE);
        chunk.digits(vertex + 1);
        if (uv || !faceted) chunk.uint8(SLASH);
        if (uv) chunk.digits(vertex + 1);
        if (faceted) continue;
        chunk.uint8(SLASH);
        chunk.digits(values[corner] + 1);
      }
    });
  }
}

export function writeObj(mesh: LazyMesh, name: string): LazyFile[] {
  const { files, names } = mesh.materials.length ? writeMtl(mesh.materials, stemOf(name)) : { files: [], names: [] };
  return [{ name, chunks: objChunks(mesh, files.at(0)?.name, names) }, ...files.map(lazyFileOf)];
}
