import { InputError } from '../../errors.js';
import { show } from '../../recipe/validate.js';
import { encodeText } from '../bytes.js';
import { ModelBuilder } from './builder.js';
import { meshLimits, requireTriangles } from './limits.js';
import type { Material, ReadContext, ReadModel } from './model.js';
import { readMtl } from './mtl-read.js';
import { isUtf8, listed, quoted, readable } from './names.js';
import { forEachLine, toNumberOrNan, toNumbers, unquoted, withoutComment } from './words.js';

/** Indices count from 1, or back from the entries read so far. */
function resolve(word: string, count: number, what: string): number {
  const index = Number(word);
  if (!Number.isInteger(index) || index === 0 || Math.abs(index) > count) {
    throw new InputError(
      `a face uses ${what} ${show(word)}, but only 1 to ${count} come before it. Export the file again.`,
    );
  }
  return index > 0 ? index - 1 : count + index;
}

const [LF, CR, SPACE, HASH, F] = encodeText('\n\r #f');

/** Counts from the bytes alone, which is far quicker than reading. Each corner after the second adds a triangle. */
function countTriangles(bytes: Uint8Array): number {
  let triangles = 0;
  let corners = -1;
  for (let at = 1; at < bytes.length - 1; at++) {
    const byte = bytes[at];
    if (byte === LF || byte === CR) corners = bytes[at + 1] === F && bytes[at + 2] <= SPACE ? 0 : -1;
    else if (corners >= 0 && byte <= SPACE && bytes[at + 1] > SPACE) {
      if (bytes[at + 1] === HASH) corners = -1;
      else if (++corners > 2) triangles++;
    }
  }
  return triangles;
}

/** After x, y and z may come a weight, or else a colour. */
function addVertex({ positions, colors }: ModelBuilder, words: string[]): void {
  positions.push(...toNumbers(words, 1, 3, toNumberOrNan));
  if (words.length < 7) return;
  while (colors.length / 4 < positions.length / 3 - 1) colors.push(1);
  colors.push(...toNumbers(words, 4, 3, toNumberOrNan), 1);
}

function addFace(builder: ModelBuilder, words: string[], { warn }: ReadContext): void {
  const corners = words.slice(1).map((word) => word.split('/'));
  // Some exporters fill the UV's place whether or not there is one.
  const uvOf = (word: string | undefined): number => {
    if (!word || word === '0') return -1;
    if (builder.uvs.length > 0) return resolve(word, builder.uvs.length / 2, 'UV');
    warn('Some faces name UVs, but no "vt" comes before them, so they have none.');
    return -1;
  };
  builder.addPolygon(
    corners.map(([position]) => resolve(position, builder.positions.length / 3, 'vertex')),
    corners.map(([, uv]) => uvOf(uv)),
    undefined,
    // Normals only tell hard edges, so one that is wrong is as good as none.
    corners.map(([, , normal = 0]) => (+normal < 0 ? builder.normals.length / 3 + +normal : +normal - 1)),
  );
}

/** One statement may name several files, or one with spaces in its name. */
function libraryNames(text: string): string[] {
  return text
    .replace(/(?<=\.mtl"?)\s+#.*$/i, '')
    .split(/(?<=\.mtl"?)\s+/i)
    .map(unquoted);
}

/** The materials of these names. The first definition of a name holds. */
async function readMaterials(names: string[], libraries: Set<string>, context: ReadContext): Promise<Material[]> {
  const known = new Map<string, Material>();
  let hasLibrary = false;
  for (const library of libraries) {
    const file = await context.companion(library);
    hasLibrary ||= file !== undefined;
    for (const material of file ? await readMtl(file, context) : [])
      if (!known.has(material.name)) known.set(material.name, material);
  }
  // macOS may store an accent apart from its letter.
  const definitionOf = (name: string): Material | undefined =>
    known.get(name) ?? known.get(name.normalize('NFC')) ?? known.get(name.normalize('NFD'));
  const unknown = hasLibrary ? names.filter((name) => !definitionOf(name)) : [];
  if (unknown.length > 0) {
    const [noun, verb] = unknown.length > 1 ? ['materials', 'they are'] : ['material', 'it is'];
    const mend = [...unknown, ...known.keys()].every(isUtf8) ? '' : ' Save the OBJ and its MTL in the same encoding.';
    context.warn(`No MTL file defines the ${noun} ${listed(unknown.map(quoted))}, so ${verb} grey.${mend}`);
  }
  const coded = names.find((name) => !isUtf8(name));
  if (coded) context.warn(`Names that are not in UTF-8 are kept as the codes of their bytes, as in ${quoted(coded)}.`);
  return names.map((name) => ({ color: [0.8, 0.8, 0.8, 1], ...definitionOf(name), name: readable(name) }));
}

export async function readObj(bytes: Uint8Array, context: ReadContext): Promise<ReadModel> {
  // A triangle takes at least two bytes.
  if (bytes.length > 2 * meshLimits.triangles) requireTriangles(countTriangles(bytes));
  const builder = new ModelBuilder(1);
  const libraries = new Set<string>();
  const used = new Map<string, number>();
  const skipped = new Set<string>();
  forEachLine(bytes, (all, line) => {
    const words = withoutComment(all, line);
    const keyword = words[0].toLowerCase();
    if (keyword === 'v') addVertex(builder, words);
    else if (keyword === 'vt') builder.uvs.push(toNumberOrNan(words[1]), toNumberOrNan(words.at(2) ?? '0'));
    else if (keyword === 'vn') builder.normals.push(+words[1], +words[2], +words[3]);
    else if (keyword === 'f') addFace(builder, words, context);
    else if (keyword === 'usemtl') {
      const name = unquoted(all.slice(1).join(' '));
      used.set(name, (builder.material = used.get(name) ?? used.size));
    } else if (keyword === 'mtllib')
      for (const name of libraryNames(line.slice(keyword.length).trim())) libraries.add(name);
    else if (['l', 'p', 'curv', 'surf'].includes(keyword)) skipped.add(keyword);
    else if (line.startsWith('#MRGB')) context.warn("ZBrush's polypaint, in #MRGB comments, is left out.");
    else if (!/^(#|[a-z]\w*$)/.test(keyword))
      throw new InputError(`${show(readable(words[0]))} starts no statement of OBJ. Check that the file is one.`);
  });
  if (skipped.size > 0)
    context.warn(`Only faces are read, so its "${[...skipped].join('", "')}" statements are left out.`);
  return { ...builder.finish(context), materials: await readMaterials([...used.keys()], libraries, context) };
}
