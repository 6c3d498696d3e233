import { Zip, ZipDeflate } from 'fflate';
import { InputError } from '../../../errors.js';
import type { Solid } from '../../../mesh/parts.js';
import { show } from '../../../recipe/validate.js';
import { encodeText } from '../../bytes.js';
import { MOST_DECIMAL_BYTES, records, significantDigits } from '../chunks.js';
import type { LazyFile, LazyMesh } from '../lazy-mesh.js';
import { MILLIMETERS_IN } from '../model.js';
import { CORE, MATERIALS, MODEL_RELATION, USUAL_MODEL } from './names.js';
import { BASE_GROUP, COLOR_GROUP, hexOf, paletteOf, type Palette } from './palette.js';

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';

const CONTENT_TYPES = `${DECLARATION}<Types xmlns="${PACKAGE}/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>\n`;

const RELATIONS = `${DECLARATION}<Relationships xmlns="${PACKAGE}/relationships">
<Relationship Target="/${USUAL_MODEL}" Id="model" Type="${MODEL_RELATION}"/>
</Relationships>\n`;

const FIRST_OBJECT = COLOR_GROUP + 1;

/** Room for a vertex or a triangle, with all its attributes. */
const MOST_ELEMENT_BYTES = 6 * MOST_DECIMAL_BYTES;

/** A zip stores local time, so this gives the same bytes in every zone. */
const FIXED_TIME = new Date(2000, 0, 1);

/** A zip without extensions counts an entry's bytes in 32 bits. */
const MOST_ENTRY_BYTES = 2 ** 32 - 1;

const AXES = ['<vertex x="', '" y="', '" z="'];
const CORNERS = ['<triangle v1="', '" v2="', '" v3="'];
const PROPERTIES = ['" pid="', '" p1="', '" p2="', '" p3="'];

function escaped(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ').replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function* colorChunks({ bases, colors }: Palette): Iterable<Uint8Array> {
  const entries = bases.map(({ name, color }) => `<base name="${escaped(name)}" displaycolor="${hexOf(color)}"/>\n`);
  if (bases.length > 0) yield encodeText(`<basematerials id="${BASE_GROUP}">\n${entries.join('')}</basematerials>\n`);
  if (colors.length === 0) return;
  yield encodeText(`<m:colorgroup id="${COLOR_GROUP}">\n`);
  yield* records(colors.length, MOST_ELEMENT_BYTES, (at, chunk) =>
    chunk.ascii(`<m:color color="${hexOf(colors[at])}"/>\n`),
  );
  yield encodeText('</m:colorgroup>\n');
}

/** With no `solid`, the object is the whole mesh. */
function* objectChunks(mesh: LazyMesh, palette: Palette, id: number, solid?: Solid): Iterable<Uint8Array> {
  const digits = significantDigits(mesh.box);
  const [values, usual, own] = [new Float64Array(3), new Uint32Array(4), new Uint32Array(4)];
  palette.read(solid?.triangles[0] ?? 0, usual);
  const name = solid?.name ? ` name="${escaped(solid.name)}"` : '';
  const color = usual[0] ? ` pid="${usual[0]}" pindex="${usual[1]}"` : '';
  yield encodeText(`<object id="${id}" type="model"${name}${color}>\n<mesh>\n<vertices>\n`);
  yield* records(solid?.vertices.length ?? mesh.vertices, MOST_ELEMENT_BYTES, (nth, chunk) => {
    mesh.position.read(solid?.vertices[nth] ?? nth, values);
    for (let axis = 0; axis < 3; axis++) {
      chunk.ascii(AXES[axis]);
      chunk.decimal(values[axis], digits);
    }
    chunk.ascii('"/>\n');
  });
  yield encodeText('</vertices>\n<triangles>\n');
  yield* records(solid?.triangles.length ?? mesh.triangles, MOST_ELEMENT_BYTES, (nth, chunk) => {
    if (!solid) mesh.corners.read(nth, values);
    for (let corner = 0; corner < 3; corner++) {
      chunk.ascii(CORNERS[corner]);
      chunk.digits(solid ? solid.corners[3 * nth + corner] : values[corner]);
    }
    palette.read(solid?.triangles[nth] ?? nth, own);
    const stated = own[0] === 0 ? 0 : own[1] === own[2] && own[1] === own[3] ? 2 : 4;
    for (let at = 0; at < stated; at++) {
      chunk.ascii(PROPERTIES[at]);
      chunk.digits(own[at]);
    }
    chunk.ascii('"/>\n');
  });
  yield encodeText('</triangles>\n</mesh>\n</object>\n');
}

/** An object of components for each assembly of several parts, and then the build. */
function buildOf(solids: readonly (Solid | undefined)[]): string {
  const assemblies = new Map<number | string, number[]>();
  solids.forEach((solid, at) => {
    const key = solid?.assembly ?? `alone ${at}`;
    assemblies
      .set(key, assemblies.get(key) ?? [])
      .get(key)
      ?.push(FIRST_OBJECT + at);
  });
  const objects: string[] = [];
  const items = Array.from(assemblies.values(), (ids) => {
    if (ids.length === 1) return ids[0];
    const id = FIRST_OBJECT + solids.length + objects.length;
    const components = ids.map((each) => `<component objectid="${each}"/>\n`).join('');
    objects.push(`<object id="${id}" type="model">\n<components>\n${components}</components>\n</object>\n`);
    return id;
  });
  return `${objects.join('')}</resources>\n<build>\n${items.map((id) => `<item objectid="${id}"/>\n`).join('')}</build>\n`;
}

function* modelChunks(mesh: LazyMesh, solids: readonly (Solid | undefined)[]): Iterable<Uint8Array> {
  const palette = paletteOf(mesh);
  const extension = palette.colors.length > 0 ? ` xmlns:m="${MATERIALS}"` : '';
  yield encodeText(
    `${DECLARATION}<model unit="${mesh.unit ?? 'millimeter'}" xml:lang="en-US" xmlns="${CORE}"${extension}>\n` +
      '<metadata name="Application">terrawave</metadata>\n<resources>\n',
  );
  yield* colorChunks(palette);
  for (const [at, solid] of solids.entries()) yield* objectChunks(mesh, palette, FIRST_OBJECT + at, solid);
  yield encodeText(`${buildOf(solids)}</model>\n`);
}

function* zipChunks(entries: Record<string, Iterable<Uint8Array>>): Iterable<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  for (const [name, chunks] of Object.entries(entries)) {
    const entry = Object.assign(new ZipDeflate(name, { level: 1 }), { mtime: FIXED_TIME });
    let size = 0;
    zip.add(entry);
    for (const chunk of chunks) {
      if ((size += chunk.length) > MOST_ENTRY_BYTES)
        throw new InputError(
          'the 3MF would hold over 4 GiB of XML, which is more than is written. Write PLY, or fewer faces.',
        );
      entry.push(chunk);
      yield* ready.splice(0);
    }
    entry.push(new Uint8Array(0), true);
  }
  zip.end();
  yield* ready;
}

export function write3mf(mesh: LazyMesh, name: string): LazyFile[] {
  if (mesh.unit !== undefined && !Object.hasOwn(MILLIMETERS_IN, mesh.unit))
    throw new InputError(`unit is ${show(mesh.unit)}. Give one of ${Object.keys(MILLIMETERS_IN).join(', ')}.`);
  const solids = mesh.solids?.() ?? [undefined];
  if (solids.length === 0)
    throw new InputError(`${name}: no triangle has three distinct corners, as a 3MF needs. Check the mesh.`);
  const chunks = zipChunks({
    '[Content_Types].xml': [encodeText(CONTENT_TYPES)],
    '_rels/.rels': [encodeText(RELATIONS)],
    [USUAL_MODEL]: modelChunks(mesh, solids),
  });
  return [{ name, chunks }];
}
