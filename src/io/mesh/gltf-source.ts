// Opens a glTF or GLB as far as its JSON and buffers.
import { GLB_BUFFER, type GLTF, type JSONDocument } from '@gltf-transform/core';
import { InputError, messageOf } from '../../errors.js';
import { show } from '../../recipe/validate.js';
import { decodeText } from '../bytes.js';
import { checkNesting, checkNodes, checkRanges, CUT_SHORT } from './gltf-checks.js';
import type { ReadContext } from './model.js';

export const GLB_MAGIC = 0x46546c67;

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

/** Some exporters leave a name such as "100%.png" unescaped. */
function pathOf(uri: string): string {
  return decodeURIComponent(uri.replace(/%(?![\da-f]{2})/gi, '%25'));
}

async function load(uri: string, exact: boolean, context: ReadContext): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const data = /^data:[^,]*;base64,/.exec(uri);
  if (!data) return (await context.companion(pathOf(uri), { exact }))?.bytes;
  const binary = atob(uri.slice(data[0].length));
  return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
}

export async function openGltf(bytes: Uint8Array, context: ReadContext): Promise<JSONDocument> {
  const isGlb = bytes.length >= 4 && new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true) === GLB_MAGIC;
  const [text, binary] = isGlb ? splitGlb(bytes) : [bytes];
  const source = decodeText(text ?? new Uint8Array(0));
  checkNesting(source);
  let json: GLTF.IGLTF;
  try {
    json = JSON.parse(source) as GLTF.IGLTF;
  } catch (error) {
    throw new InputError(
      `it is no GLB, or its JSON is broken (${messageOf(error).replace(/\s+/g, ' ')}). ${CUT_SHORT}`,
    );
  }
  if (!json?.asset) throw new InputError('it has no "asset". Check that the file is a glTF.');
  checkNodes(json);
  const resources: JSONDocument['resources'] = binary ? { [GLB_BUFFER]: binary as Uint8Array<ArrayBuffer> } : {};
  for (const [kind, entries] of [
    ['buffers', json.buffers],
    ['images', json.images],
  ] as const) {
    for (const [index, entry] of (entries ?? []).entries()) {
      if (entry.uri === undefined) continue;
      // Another buffer of the same name would give another shape.
      const found = await load(entry.uri, kind === 'buffers', context);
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
