import { Logger, WebIO, type Document, type JSONDocument } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';

/** It is only ever given bytes, so it fetches nothing. */
export function createIo(): WebIO {
  return new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(ALL_EXTENSIONS);
}

/** Decodes a glTF, loading a decompressor only if it needs one. */
export async function decodeGltf(source: JSONDocument, dracoWasmUrl?: string): Promise<Document> {
  const io = createIo();
  const uses = (name: string): boolean => source.json.extensionsUsed?.some((each) => each.includes(name)) ?? false;
  if (uses('draco_mesh_compression')) {
    const { default: draco } = await import('draco3dgltf');
    io.registerDependencies({
      'draco3d.decoder': await draco.createDecoderModule(dracoWasmUrl ? { locateFile: () => dracoWasmUrl } : {}),
    });
  }
  if (uses('meshopt_compression')) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    io.registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  }
  return io.readJSON({ json: structuredClone(source.json), resources: source.resources });
}

/** The parts of a glTF that its materials need, with no geometry. */
export function materialsOnly({ json, resources }: JSONDocument): JSONDocument {
  const { asset, materials, textures, images, samplers, buffers, bufferViews } = json;
  const wanted = (name: string): boolean => /_materials_(?!variants)|_texture_/.test(name);
  const [extensionsUsed, extensionsRequired] = [json.extensionsUsed, json.extensionsRequired].map((names) =>
    names?.filter(wanted),
  );
  // Compressed geometry may point into a buffer that holds nothing, so views that no image uses are emptied.
  const imageViews = new Set(images?.map(({ bufferView }) => bufferView));
  const views = bufferViews?.map((view, index) => (imageViews.has(index) ? view : { buffer: 0, byteLength: 0 }));
  return {
    json: {
      asset,
      materials,
      textures,
      images,
      samplers,
      buffers,
      bufferViews: views,
      extensionsUsed,
      extensionsRequired,
    },
    resources,
  };
}
