import { InputError } from '../../errors.js';
import { ModelBuilder } from './builder.js';
import { NO_MATERIAL, WHITE, type Material, type ReadContext, type ReadModel } from './model.js';
import { listed, quoted } from './names.js';
import { forEachRecord, openPly, type Element, type Ply } from './ply-data.js';
import { unquoted } from './words.js';

function placeOf({ properties }: Element, ...names: string[]): number {
  return properties.findIndex(({ name }) => names.includes(name));
}

/** What is read of vertices and faces, or else computed anew. */
const KNOWN_PROPERTY =
  /^(n?[xyz]|(texture_)?[uv]|[st]|(diffuse_)?(red|green|blue|alpha)|[rgba]|vertex_ind(ices|ex)|texcoord|texnumber)$/;

function warnOfUnknown({ elements }: Ply, { warn }: ReadContext): void {
  const unknown = elements.flatMap(({ name, count, properties }) => {
    if (count === 0) return [];
    if (!['vertex', 'face', 'tristrips'].includes(name)) return `the element ${quoted(name)}`;
    return properties.flatMap((each) => (KNOWN_PROPERTY.test(each.name) ? [] : `the property ${quoted(each.name)}`));
  });
  if (unknown.length > 0) warn(`Left out: ${listed(unknown)}.`);
}

/** Returns a function from a record to its colour, if the element has one. */
function colorReader(element: Element): ((record: number[][]) => number[]) | undefined {
  const places = ['red', 'green', 'blue', 'alpha'].map((name) => placeOf(element, name, name[0], `diffuse_${name}`));
  const full = places.map((place) => {
    const type = element.properties[place]?.type.getter;
    return type?.includes('Float') ? 1 : type === 'getUint16' ? 65535 : 255;
  });
  if (places.slice(0, 3).includes(-1)) return undefined;
  return (record) => places.map((place, channel) => (place < 0 ? 1 : record[place][0] / full[channel]));
}

/** Where rows and the header disagree, there is no telling which values are the colours and UVs. */
function describeLongRows(name: string, kept: string): string {
  return `Some ${name} rows hold more values than the header lists, so only their ${kept} are read.`;
}

function readVertices(
  ply: Ply,
  element: Element,
  { positions, colors, uvs, normals }: ModelBuilder,
  context: ReadContext,
): void {
  const axes = ['x', 'y', 'z'].map((name) => placeOf(element, name));
  const normal = ['nx', 'ny', 'nz'].map((name) => placeOf(element, name));
  const uv = [placeOf(element, 's', 'u', 'texture_u'), placeOf(element, 't', 'v', 'texture_v')];
  const colorOf = colorReader(element);
  if (axes.includes(-1)) throw new InputError('its vertices lack x, y or z. Export it as a mesh.');
  forEachRecord(ply, element, (record, isLong) => {
    if (isLong) context.warn(describeLongRows('vertex', 'positions'));
    for (const place of axes) positions.push(record[place][0]);
    if (!normal.includes(-1)) for (const place of normal) normals.push(isLong ? 0 : record[place][0]);
    if (!uv.includes(-1)) for (const place of uv) uvs.push(isLong ? 0 : record[place][0]);
    if (colorOf) colors.push(...(isLong ? WHITE : colorOf(record)));
  });
}

/** A face's corners, and whatever else it has of its own. */
interface Face {
  readonly corners: number[];
  readonly uvs?: number[];
  readonly color?: number[];
  /** Its texture's place among the header's, or −1 for none. */
  readonly texture?: number;
}

/** The triangles of strips, which −1 separates. Every other one is turned over, and one that repeats a corner is a join. */
function* stripTriangles(strips: number[]): Iterable<number[]> {
  for (let at = 0, start = 0; at < strips.length; at++) {
    if (strips[at] === -1) start = at + 1;
    if (at - start < 2) continue;
    const [a, b, c] = strips.slice(at - 2, at + 1);
    if (a !== b && b !== c && c !== a) yield (at - start) % 2 === 0 ? [a, b, c] : [b, a, c];
  }
}

function readFaces(ply: Ply, element: Element, context: ReadContext, visit: (face: Face) => void): void {
  const list = placeOf(element, 'vertex_indices', 'vertex_index');
  const [uvList, textureNumber] = ['texcoord', 'texnumber'].map((name) => placeOf(element, name));
  const colorOf = colorReader(element);
  const count = ply.elements.find(({ name }) => name === 'vertex')?.count ?? 0;
  if (list < 0 && element.count > 0)
    throw new InputError('its faces have no list named vertex_indices. Export it as a mesh.');
  const checked = (corners: number[]): number[] => {
    const stray = corners.find((vertex) => !Number.isInteger(vertex) || vertex < 0 || vertex >= count);
    if (stray === undefined) return corners;
    throw new InputError(`it uses vertex ${stray}, but there are only 0 to ${count - 1}. Export the file again.`);
  };
  forEachRecord(ply, element, (record, isLong) => {
    const { [list]: corners, [uvList]: uvs, [textureNumber]: texture } = record;
    if (isLong) context.warn(describeLongRows(element.name, 'corners'));
    const hasUvs = !isLong && uvs?.length === 2 * corners.length;
    if (uvs?.length && !isLong && !hasUvs)
      context.warn('A texcoord list without two numbers to each corner is left out.');
    const own = isLong ? {} : { color: colorOf?.(record), texture: texture?.[0] };
    if (element.name === 'face')
      visit({
        corners: checked(corners),
        uvs: hasUvs ? uvs : undefined,
        ...own,
      });
    else for (const triangle of stripTriangles(corners)) visit({ corners: checked(triangle), ...own });
  });
}

/** Returns a function that gives some values' place in a list of such, and adds them to it if they are new. */
function placeFinder(list: number[]): (values: readonly number[]) => number {
  const known = new Map<string, number>();
  return (values) => {
    const key = values.join();
    const place = known.get(key) ?? list.push(...values) / values.length - 1;
    known.set(key, place);
    return place;
  };
}

/** Adds faces to a builder that holds the vertices. Corners with equal UVs and colours of their own share them. */
function faceAdder(builder: ModelBuilder, textures: number, { warn }: ReadContext): (face: Face) => void {
  const [verticesHaveUvs, verticesHaveColors] = [builder.uvs.length > 0, builder.colors.length > 0];
  const [uvPlace, colorPlace] = [builder.uvs, builder.colors].map(placeFinder);
  return ({ corners, uvs, color, texture }) => {
    if (color && verticesHaveColors) warn("Its vertices have colours, so its faces' own are left out.");
    if (texture === undefined && textures > 1) warn('A face with no texnumber is given the first of the textures.');
    const number = texture ?? 0;
    builder.material = Number.isInteger(number) && number >= 0 && number < textures ? number : NO_MATERIAL;
    builder.addPolygon(
      corners,
      uvs ? corners.map((_, at) => uvPlace(uvs.slice(2 * at, 2 * at + 2))) : verticesHaveUvs ? corners : undefined,
      verticesHaveColors ? undefined : color ? colorPlace(color) : -1,
      corners,
    );
  };
}

/** A material for each texture that the header names, unless none is found. */
async function readMaterials({ comments }: Ply, context: ReadContext): Promise<Material[]> {
  const materials: Material[] = [];
  for (const comment of comments) {
    const name = /^TextureFile (.+)/i.exec(comment)?.[1];
    if (name === undefined) continue;
    const texture = await context.companion(unquoted(name));
    materials.push({ name: `textured${materials.length > 0 ? `_${materials.length}` : ''}`, color: WHITE, texture });
  }
  return materials.some(({ texture }) => texture) ? materials : [];
}

export async function readPly(bytes: Uint8Array, context: ReadContext): Promise<ReadModel> {
  const ply = openPly(bytes);
  warnOfUnknown(ply, context);
  const builder = new ModelBuilder(0);
  const materials = await readMaterials(ply, context);

  // Faces may come before the vertices, and then they wait.
  const early: Face[] = [];
  let addFace = (face: Face): void => void early.push(face);
  for (const element of ply.elements) {
    if (element.name === 'vertex') {
      readVertices(ply, element, builder, context);
      addFace = faceAdder(builder, materials.length, context);
      for (const face of early.splice(0)) addFace(face);
    } else if (element.name === 'face' || element.name === 'tristrips') readFaces(ply, element, context, addFace);
    else forEachRecord(ply, element, () => undefined);
  }
  if (ply.hasMore())
    context.warn('It holds more than its header states, and the rest is left out. Check the counts there.');
  return { ...builder.finish(context), materials };
}
