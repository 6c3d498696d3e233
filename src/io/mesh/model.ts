import type { Mesh } from '../../mesh/mesh.js';

export interface NamedFile {
  readonly name: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** On the first file from `writeMesh` or `bake`: what its format left out or rounded, if anything. */
  readonly warnings?: readonly string[];
}

export interface Material {
  readonly name: string;
  /** Red, green and blue in sRGB, then opacity, each from 0 to 1. */
  readonly color: readonly number[];
  /** The base colour's image. */
  readonly texture?: NamedFile;
  /** A tangent-space normal map with green up. Only GLB holds it. */
  readonly normalMap?: NamedFile;
  /** The other statements of an MTL file, for writing OBJ again. Its form is not part of the interface. */
  readonly mtl?: readonly { readonly statement: string; readonly image?: NamedFile }[];
}

/** By 3MF's names. */
export const MILLIMETERS_IN = { micron: 0.001, millimeter: 1, centimeter: 10, inch: 25.4, foot: 304.8, meter: 1000 };

export type Unit = keyof typeof MILLIMETERS_IN;

/** Where a texture lies on a surface. */
export interface Placement {
  /** The attribute that it is sampled by. */
  readonly uvs: string;
  /** Two rows of three, which take (u, v, 1) to the texture's u and v. */
  readonly matrix: readonly number[];
  /** Whether it does anything but repeat beyond its edges. */
  readonly clamped: boolean;
}

/** A material with what the readers tell the writers, which is no part of the interface. */
export interface FullMaterial extends Material {
  readonly placement?: Placement;
  /** The `map_Kd` of an MTL file, with its options. */
  readonly textureStatement?: string;
  /** The names of what it has besides, which only the format that it came from can hold. */
  readonly extras?: readonly string[];
}

/**
 * A mesh with what a file says about its looks. Its attributes are `uv` (and `uv1`…) with v upwards, `color` as
 * sRGB and opacity, and a glTF's `tangent`. A material index with no entry in `materials` means no material.
 */
export interface Model<Positions extends ArrayLike<number> = ArrayLike<number>> extends Mesh<Positions> {
  readonly materials?: readonly Material[];
  /** What its lengths are in, if the file says. A 3MF is written in millimetres where this is absent. */
  readonly unit?: Unit;
  /** The glTF that it came from, from which a GLB takes its materials whole. Its form is not part of the interface. */
  readonly gltf?: object;
  /** What was left out in reading. */
  readonly warnings?: readonly string[];
}

export type ReadModel = Model<Float64Array> & { readonly indices: Uint32Array };

/** What a reader may ask for besides the file's own bytes. */
export interface ReadContext {
  /**
   * A file that this one names, from a `folder` inside the mesh's. Unless it must be `exact`, one of the same name nearby
   * will do. It gives undefined for one that is absent, and never looks outside the mesh's folder.
   */
  companion(reference: string, options?: { folder?: string; exact?: boolean }): Promise<NamedFile | undefined>;
  warn(this: void, text: string): void;
  readonly dracoWasmUrl?: string;
}

export const NO_MATERIAL = 0xffffffff;

export const WHITE: readonly number[] = [1, 1, 1, 1];

export function isWhite(color: readonly number[]): boolean {
  return color.every((value) => value > 0.999);
}

/** An image's media type, if it is one of the two that any reader of glTF opens. */
export function glbImageType({ bytes }: NamedFile): string | undefined {
  const start = (bytes[0] << 8) | bytes[1];
  return start === 0x8950 ? 'image/png' : start === 0xffd8 ? 'image/jpeg' : undefined;
}

/** The triangles of each material index, in order of first use. */
export function trianglesByMaterial({ indices, materialIndices }: Mesh): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  for (let triangle = 0; triangle < indices.length / 3; triangle++) {
    const material = materialIndices?.[triangle] ?? NO_MATERIAL;
    const group = groups.get(material);
    if (group) group.push(triangle);
    else groups.set(material, [triangle]);
  }
  return groups;
}
