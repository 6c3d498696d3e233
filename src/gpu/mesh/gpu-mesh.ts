import { inShadingOrder } from '../../field/detail.js';
import { requireField, type Field } from '../../field/field.js';
import { layersOf } from '../../field/formula.js';
import type { Gate } from '../../field/gate.js';
import { requireMeshable } from '../../mesh/refusals.js';
import type { Mesh } from '../../mesh/mesh.js';
import { CENTER_INDEX, packRings, type Rings, type RingsOptions } from '../../mesh/rings.js';
import { warnOfMistakes } from '../../recipe/mistaken-options.js';
import { requireFinite, validate } from '../../recipe/validate.js';
import { gate as gateSchema } from '../../recipe/values.js';
import type { Vec3 } from '../../vec3.js';
import { submit } from '../adapter.js';
import type { Binding } from '../bindings.js';
import { Buffers } from '../buffers.js';
import { checked, createChecked } from '../errors.js';
import { fieldFlags } from '../field-flags.js';
import type { EncodeOptions } from '../grid/gpu-grid.js';
import { Kernel, recordDispatches, type Dispatch } from '../kernel.js';
import { readBuffer } from '../readback.js';
import { bytesOf, pack } from '../records.js';
import type { Flags } from '../shaders.js';
import { TermTable } from '../term-table.js';

export interface GpuMeshOptions extends RingsOptions {
  /** Default: the recipe's. */
  gate?: Partial<Gate> | false;
}

/** A mesh displaced on the GPU. Its vertices keep their numbers, so the caller's indices and UVs still fit. */
export interface GpuMesh {
  /** float32x3, measured from `origin`. Both buffers are STORAGE | VERTEX | COPY_SRC, and tightly packed. */
  readonly positions: GPUBuffer;
  /** float32x3. */
  readonly normals: GPUBuffer;
  /** The centre of the source's bounding box. Measuring from it keeps a mesh precise far from the world's origin. */
  readonly origin: Vec3;
  /** Records the passes that write the buffers. Submit the encoder before the next `encode` or `setField`. */
  encode(encoder: GPUCommandEncoder, options?: Omit<EncodeOptions, 'center'>): void;
  setField(field: Field): void;
  /** What the last submitted `encode` wrote, with positions in world coordinates. */
  read(): Promise<{ positions: Float64Array; normals: Float32Array }>;
  destroy(): void;
}

/** Places in the list of passes. The last is there only where edges are hard. */
const [BASES, DISPLACE, FINISH, SIDE_BASES] = [0, 1, 2, 3];

function displaceFlags(field: Field): Flags {
  return { ...fieldFlags(field, 'pointwise'), space: true };
}

export class DisplacedMesh implements GpuMesh {
  readonly positions: GPUBuffer;
  readonly normals: GPUBuffer;
  readonly origin: Vec3;
  /** For shading: the buffers of shaders/mesh/, and the field. */
  readonly parts: Record<'points' | 'bases' | 'moves' | 'weights' | 'uniform', GPUBuffer>;
  readonly terms: TermTable;
  /** What the last `encode` computed. */
  contents: { readonly field: Field; readonly time: number } | undefined;
  readonly #device: GPUDevice;
  readonly #rings: Pick<Rings, 'quantum' | 'hasSourceEdge'>;
  readonly #gate: Gate | false | undefined;
  readonly #buffers: Buffers;
  readonly #passes: { kernel: Kernel; group: GPUBindGroup }[];
  readonly #workgroups: [number, number];
  #schedule: { field: Field; dispatches: Dispatch[] } | undefined;

  static async create(device: GPUDevice, rings: Rings, field: Field, gate?: Gate | false): Promise<DisplacedMesh> {
    requireField(field);
    const make = (): DisplacedMesh => new DisplacedMesh(device, rings, gate);
    return createChecked(device, 'loading a mesh', make, async (mesh) => {
      await mesh.prepare(field);
      await checked(device, 'loading a mesh', () => {
        mesh.#adopt(field);
        const once = (rings.sides ? [BASES, SIDE_BASES] : [BASES]).map((pass) => mesh.#dispatch(pass, {}));
        submit(device, (encoder) => mesh.#record(encoder, once));
      });
    });
  }

  private constructor(device: GPUDevice, rings: Rings, gate: Gate | false | undefined) {
    const { STORAGE, VERTEX, UNIFORM, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const count = rings.spans.length / 2;
    const buffers = (this.#buffers = new Buffers(device, 'mesh'));
    const perVertex = (name: string, bytes: number): GPUBuffer =>
      buffers.reserve(name, bytes * count, STORAGE | VERTEX | COPY_SRC);
    this.#device = device;
    this.#rings = { quantum: rings.quantum, hasSourceEdge: rings.hasSourceEdge };
    this.#gate = gate;
    this.#workgroups = [Math.min(Math.ceil(count / 64), 1024), Math.ceil(count / 64 / 1024)];
    this.origin = rings.center;
    this.terms = new TermTable(device, GPUShaderStage.COMPUTE | GPUShaderStage.FRAGMENT);
    this.positions = perVertex('positions', 12);
    this.normals = perVertex('normals', 12);
    const bases = perVertex('bases', 16);
    const { points, moves, weights, uniform } = (this.parts = {
      points: buffers.upload('points', rings.points, STORAGE | VERTEX),
      bases: rings.sides ? perVertex('side bases', 16) : bases,
      moves: perVertex('moves', 16),
      weights: buffers.upload('weights', rings.weights, STORAGE | VERTEX),
      uniform: buffers.reserve('uniform', bytesOf('MeshField'), UNIFORM | COPY_DST),
    });
    const listsOf = (name: string, { spans, corners }: Pick<Rings, 'spans' | 'corners'>): GPUBuffer[] => [
      points,
      buffers.upload(`${name}spans`, spans, STORAGE),
      buffers.upload(`${name}corners`, corners, STORAGE),
    ];
    const whole = listsOf('', rings);
    const sides = rings.sides ? listsOf('side ', rings.sides) : whole;
    const pass = (
      name: string,
      shared: GPUBuffer[],
      own: [Binding, GPUBuffer][],
    ): { kernel: Kernel; group: GPUBindGroup } => {
      const kernel = new Kernel(device, `mesh/${name}`, this.terms.layout, [
        'read',
        'read',
        'read',
        ...own.map(([binding]) => binding),
      ]);
      return { kernel, group: kernel.bind([...shared, ...own.map(([, buffer]) => buffer)]) };
    };
    this.#passes = [
      pass('bases', whole, [['write', bases]]),
      pass('displace', whole, [
        ['read', bases],
        ['write', moves],
        ['uniform', uniform],
        ['read', weights],
      ]),
      pass('finish', sides, [
        ['read', moves],
        ['write', this.positions],
        ['write', this.normals],
        ['uniform', uniform],
      ]),
      ...(rings.sides ? [pass('bases', sides, [['write', this.parts.bases]])] : []),
    ];
  }

  /** Compiles in the background what `setField` would. */
  prepare(field: Field): Promise<unknown> {
    return Promise.all(
      this.#passes.map(({ kernel }, index) => kernel.prepare(index === DISPLACE ? displaceFlags(field) : {})),
    );
  }

  setField(field: Field): void {
    requireField(field);
    this.#live();
    this.#adopt(field);
  }

  encode(encoder: GPUCommandEncoder, options: EncodeOptions = {}): void {
    warnOfMistakes('GpuMesh.encode', options);
    const { time = 0, timestampWrites } = options;
    const { field, dispatches } = this.#live();
    const [x, y, z] = this.origin.map((each) => each - CENTER_INDEX * this.#rings.quantum);
    requireFinite('time', time);
    this.terms.place([x, y, z], field.recipe.timeScale * time);
    this.#record(encoder, dispatches, timestampWrites);
    this.contents = { field, time };
  }

  async read(): Promise<{ positions: Float64Array; normals: Float32Array }> {
    this.#live();
    if (!this.contents)
      throw new Error('The mesh holds nothing yet. Call encode, and submit the encoder, before read.');
    const [offsets, normals] = (
      await Promise.all([this.positions, this.normals].map((buffer) => readBuffer(this.#device, buffer)))
    ).map((bytes) => new Float32Array(bytes));
    return { positions: new Float64Array(offsets).map((offset, at) => offset + this.origin[at % 3]), normals };
  }

  destroy(): void {
    this.#schedule = this.contents = undefined;
    this.#buffers.destroy();
    this.terms.destroy();
  }

  #live(): { field: Field; dispatches: Dispatch[] } {
    if (!this.#schedule) throw new Error('This mesh was destroyed. Make a new one with createGpuMesh.');
    return this.#schedule;
  }

  #dispatch(pass: number, flags: Flags): Dispatch {
    const { kernel, group } = this.#passes[pass];
    return { pipeline: kernel.pipeline(flags), group, offsets: [], workgroups: this.#workgroups };
  }

  #record(encoder: GPUCommandEncoder, dispatches: Dispatch[], timestampWrites?: GPUComputePassTimestampWrites): void {
    const pass = encoder.beginComputePass({ label: 'terrawave mesh', timestampWrites });
    pass.setBindGroup(0, this.terms.group);
    recordDispatches(pass, dispatches);
    pass.end();
  }

  #adopt(field: Field): void {
    requireMeshable(field.recipe);
    const { quantum, hasSourceEdge } = this.#rings;
    const { nyquist = 0, fade = 0 } = (this.#gate ?? field.recipe.gate) || {};
    const formula = inShadingOrder(field);
    const layers = layersOf(formula);
    const uniform = {
      quantum,
      stageCount: formula.stages.length,
      layerCount: layers.length,
      nyquist,
      fade,
      useSource: hasSourceEdge,
      terms: layers.flatMap(({ terms }) => terms).length,
    };
    this.#buffers.upload('uniform', pack('MeshField', [uniform]), GPUBufferUsage.UNIFORM);
    this.terms.set(formula, quantum);
    this.#schedule = {
      field,
      dispatches: [this.#dispatch(DISPLACE, displaceFlags(field)), this.#dispatch(FINISH, {})],
    };
  }
}

/**
 * Loads a mesh onto the caller's device, to be displaced there by a field as `displaceField` does on the CPU.
 *
 * @example
 * const rock = await createGpuMesh(device, mesh, field, { weld: true });
 * rock.encode(encoder, { time });
 */
export async function createGpuMesh(
  device: GPUDevice,
  mesh: Mesh,
  field: Field,
  options: GpuMeshOptions = {},
): Promise<GpuMesh> {
  warnOfMistakes('createGpuMesh', options);
  return DisplacedMesh.create(
    device,
    packRings(mesh, options),
    field,
    validate(gateSchema.optional(), options.gate, 'gate'),
  );
}
