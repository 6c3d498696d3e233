// Opens a glTF or GLB as far as its JSON and buffers, and checks each count before a decoder allocates for it.
import { Accessor, GLB_BUFFER, type GLTF, type JSONDocument } from '@gltf-transform/core';
import { InputError, messageOf } from '../../errors.js';
import { show } from '../../recipe/validate.js';
import { decodeText } from '../text.js';
import { MOST_TRIANGLES, requireCount, type ReadContext } from './model.js';

const GLB_MAGIC = 0x46546c67;
const CUT_SHORT = 'The file is cut short or damaged; export it again.';

function splitGlb(bytes: Uint8Array): Uint8Array<ArrayBuffer>[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const stated = bytes.length < 20 ? 20 : view.getUint32(8, true);
  if (stated > bytes.length)
    throw new InputError(`its header states ${stated} bytes, but it has ${bytes.length}. ${CUT_SHORT}`);
  if (view.getUint32(4, true) !== 2)
    throw new InputError(`it is glTF ${view.getUint32(4, true)}. Export it as glTF 2.0.`);
  const chunks = [];
  for (let at = 12; at + 8 <= stated && chunks.length < 2;) {
    const end = at + 8 + view.getUint32(at, true);
    if (end > stated) throw new InputError(`the chunk at byte ${at} runs past the end. ${CUT_SHORT}`);
    chunks.push(new Uint8Array(bytes.subarray(at + 8, end)));
    at = end;
  }
  return chunks;
}

async function load(uri: string, context: ReadContext): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const data = /^data:[^,]*;base64,/.exec(uri);
  if (!data) return (await context.companion(decodeURIComponent(uri)))?.bytes;
  const binary = atob(uri.slice(data[0].length));
  return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
}

function checkRanges({ json, resources }: JSONDocument): void {
  const within = (what: string, end: number, length = 0): void => {
    if (!(end <= length))
      throw new InputError(`${what} reaches to byte ${end}, but only ${length} are there. ${CUT_SHORT}`);
  };
  json.bufferViews?.forEach((view, index) => {
    const packed = (view.extensions?.EXT_meshopt_compression ?? view.extensions?.KHR_meshopt_compression) as
      (GLTF.IBufferView & { count: number }) | undefined;
    const { buffer, byteOffset = 0, byteLength } = packed ?? view;
    within(
      `bufferViews[${index}]`,
      byteOffset + byteLength,
      resources[json.buffers?.[buffer]?.uri ?? GLB_BUFFER]?.length,
    );
    if (packed)
      requireCount(packed.count * (packed.byteStride ?? 1), `bytes in bufferViews[${index}]`, 64 * byteLength + 1024);
  });
  let unbacked = 0;
  json.accessors?.forEach(({ bufferView, byteOffset = 0, count, type, componentType, sparse }, index) => {
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    if (!Number.isInteger(count) || count < 0 || byteOffset < 0)
      throw new InputError(`accessors[${index}] has a count or offset below 0. ${CUT_SHORT}`);
    if (sparse) requireCount(sparse.count, `sparse values in accessors[${index}]`, count);
    if (bufferView === undefined)
      return requireCount((unbacked += count), 'values in accessors with no data', 6 * MOST_TRIANGLES);
    const { byteStride = size, byteLength = 0 } = json.bufferViews?.[bufferView] ?? {};
    within(`accessors[${index}]`, byteOffset + Math.max(byteStride, size) * (count - 1) + size, byteLength);
  });
}

export async function openGltf(bytes: Uint8Array, context: ReadContext): Promise<JSONDocument> {
  const isGlb = bytes.length >= 4 && new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true) === GLB_MAGIC;
  const [text, binary] = isGlb ? splitGlb(bytes) : [bytes];
  let json: GLTF.IGLTF;
  try {
    json = JSON.parse(decodeText(text)) as GLTF.IGLTF;
  } catch (error) {
    throw new InputError(`it is no GLB, or its JSON is broken (${messageOf(error)}). ${CUT_SHORT}`);
  }
  const resources: JSONDocument['resources'] = binary ? { [GLB_BUFFER]: binary as Uint8Array<ArrayBuffer> } : {};
  for (const [kind, entries] of [
    ['buffers', json.buffers],
    ['images', json.images],
  ] as const) {
    for (const [index, entry] of (entries ?? []).entries()) {
      if (entry.uri === undefined) continue;
      const found = await load(entry.uri, context);
      if (!found && kind === 'buffers') {
        throw new InputError(
          `buffers[${index}] is ${show(entry.uri)}, which is not in its folder. Put it there, or export a GLB.`,
        );
      }
      entry.uri = `${kind}${index}${entry.uri.startsWith('data:') ? `.${/\/(\w+);/.exec(entry.uri)?.[1]}` : (/\.\w+$/.exec(entry.uri)?.[0] ?? '')}`;
      resources[entry.uri] = found ?? new Uint8Array(0);
    }
  }
  checkRanges({ json, resources });
  return { json, resources };
}
