import { amplitudeBound, isAnimated, type Field } from '../../field/field.js';
import { Buffers } from '../../gpu/buffers.js';
import { createChecked } from '../../gpu/errors.js';
import { DisplacedMesh } from '../../gpu/mesh/gpu-mesh.js';
import { fieldFlags } from '../../gpu/field-flags.js';
import { pack } from '../../gpu/records.js';
import type { Boulders } from '../../mesh/bodies/boulders.js';
import type { Rings } from '../../mesh/rings.js';
import { lookOf, type Look } from '../../recipe/look.js';
import { homeOrbit, type Orbit } from '../camera.js';
import type { Setting } from '../look-uniform.js';
import { drawPipeline, preparePipeline, uniformLayout, type DrawShader, type Output } from '../pipeline.js';
import { meshModes, type Painter, type Scene, type Style } from '../scene.js';
import { cached } from '../../gpu/device-cache.js';
import { BoulderDraws } from './boulders.js';
import { MeshShadows } from './shadows.js';
import { colorsAtVertices, SkinDraws, type Skin } from './skin.js';

/** What is drawn of a mesh besides its ground. */
export interface MeshExtras {
  readonly boulders?: Boulders;
  readonly skin?: Skin;
}

type MeshShaders = Record<'surface' | 'backdrop', DrawShader> &
  Record<'shadow' | 'boulderShadow' | 'boulders', DrawShader | undefined>;

/** Displacements seldom reach more than this share of their bound. */
const USUAL_SHARE = 0.3;

function surfaceLayout(device: GPUDevice): GPUBindGroupLayout {
  const label = 'terrawave mesh surface';
  const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
  const kinds = [
    { buffer: {} },
    { buffer: {} },
    { texture: { sampleType: 'depth', viewDimension: '2d-array' } },
    { sampler: { type: 'comparison' } },
  ] as const;
  return cached(device, label, () =>
    device.createBindGroupLayout({ label, entries: kinds.map((kind, binding) => ({ binding, visibility, ...kind })) }),
  );
}

/** The view that a mesh opens with. */
export function meshHome(look: Look, { center, radius }: Rings): Orbit {
  return homeOrbit(look, center, 3.2 * radius);
}

/** A mesh, displaced by a field. */
export class MeshScene implements Scene {
  readonly modes = meshModes;
  readonly mesh: DisplacedMesh;
  readonly rings: Rings;
  readonly #buffers: Buffers;
  readonly #indices: GPUBuffer;
  readonly #shadows: MeshShadows;
  readonly #surfaceGroup: GPUBindGroup;
  readonly #boulders?: BoulderDraws;
  /** How far any boulder stands from its seat. */
  readonly #boulderReach: number;
  readonly #skin?: SkinDraws;
  #field: Field;

  static async create(
    { device }: Pick<Output, 'device'>,
    rings: Rings,
    field: Field,
    extras: MeshExtras = {},
  ): Promise<MeshScene> {
    const mesh = await DisplacedMesh.create(device, rings, field);
    return createChecked(device, 'loading a mesh', () => new MeshScene(device, rings, mesh, field, extras));
  }

  private constructor(
    device: GPUDevice,
    rings: Rings,
    mesh: DisplacedMesh,
    field: Field,
    { boulders, skin }: MeshExtras,
  ) {
    const label = 'terrawave mesh surface';
    const buffers = (this.#buffers = new Buffers(device, 'mesh scene'));
    this.mesh = mesh;
    this.rings = rings;
    this.#field = field;
    this.#indices = buffers.upload('indices', rings.indices, GPUBufferUsage.INDEX);
    this.#boulders = boulders?.indices.length
      ? new BoulderDraws(device, buffers, boulders, mesh.positions, skin && colorsAtVertices(skin))
      : undefined;
    this.#boulderReach =
      Math.sqrt(3) * (boulders?.offsets.reduce((most, each) => Math.max(most, Math.abs(each)), 0) ?? 0);
    this.#skin = skin && new SkinDraws(device, buffers, skin);
    this.#shadows = new MeshShadows(device, buffers, rings, this.#boulders !== undefined);
    const placement = buffers.upload('placement', pack('MeshPlacement', [{}]), GPUBufferUsage.UNIFORM);
    const sampler = device.createSampler({ label, compare: 'greater-equal', magFilter: 'linear', minFilter: 'linear' });
    const resources = [{ buffer: placement }, { buffer: mesh.parts.uniform }, this.#shadows.view, sampler];
    this.#surfaceGroup = device.createBindGroup({
      label,
      layout: surfaceLayout(device),
      entries: resources.map((resource, binding) => ({ binding, resource })),
    });
  }

  get field(): Field {
    return this.#field;
  }

  get vertices(): number {
    return this.rings.spans.length / 2;
  }

  get home(): Orbit {
    return meshHome(lookOf(this.#field.recipe), this.rings);
  }

  get setting(): Setting {
    const { center, radius } = this.rings;
    return {
      look: lookOf(this.#field.recipe),
      range: [center[1] - radius, center[1] + radius],
      span: 2 * radius,
      time: 0,
    };
  }

  prepare(field: Field, style: Style): Promise<unknown> {
    const shaders = Object.values(this.#shaders(field, style)).filter((each) => each !== undefined);
    return Promise.all([this.mesh.prepare(field), ...shaders.map((each) => preparePipeline(style.output, each))]);
  }

  setField(field: Field): void {
    this.mesh.setField(field);
    this.#field = field;
  }

  isStale(time: number): boolean {
    const { contents } = this.mesh;
    return contents?.field !== this.#field || (contents.time !== time && isAnimated(this.#field));
  }

  compute(encoder: GPUCommandEncoder, time: number, timestampWrites?: GPUComputePassTimestampWrites): void {
    this.mesh.encode(encoder, { time, timestampWrites });
  }

  draw(painter: Painter): void {
    const { output, camera } = painter;
    const { positions, normals, parts, terms, origin, contents } = this.mesh;
    const { look } = this.setting;
    const { radius } = this.rings;
    const bound = amplitudeBound(this.#field);
    const placement = {
      ...this.#shadows.aim(look, radius + bound + this.#boulderReach, painter),
      origin: origin.map((each, axis) => each - camera.eye[axis]),
      relief: USUAL_SHARE * bound || 1,
      radius,
      dust: look.dust ?? 0,
      openness: look.sky !== 'black',
    };
    this.#buffers.upload('placement', pack('MeshPlacement', [placement]), GPUBufferUsage.UNIFORM);
    const drawGround = (
      pass: GPURenderPassEncoder,
      shader: DrawShader,
      group: GPUBindGroup,
      attributes: GPUBuffer[],
    ): void => {
      pass.setPipeline(drawPipeline(output, shader));
      pass.setBindGroup(0, terms.group);
      pass.setBindGroup(2, group);
      attributes.forEach((buffer, slot) => pass.setVertexBuffer(slot, buffer));
      if (shader.flags?.skin) return this.#skin?.draw(pass, attributes.length);
      pass.setIndexBuffer(this.#indices, 'uint32');
      pass.drawIndexed(this.rings.indices.length);
    };
    const drawBoulders = (pass: GPURenderPassEncoder, shader?: DrawShader): void => {
      if (!shader) return;
      pass.setPipeline(drawPipeline(output, shader));
      this.#boulders?.draw(pass);
    };

    const { shadow, boulderShadow, surface, boulders, backdrop } = this.#shaders(this.#field, painter);
    if (shadow && contents) {
      this.#shadows.update(painter, contents, (pass, group) => {
        drawGround(pass, shadow, group, [positions]);
        drawBoulders(pass, boulderShadow);
      });
    }
    painter.pass('color', (pass) => {
      // Boulders go first, since the ground that they hide is slower to shade.
      pass.setBindGroup(0, terms.group);
      pass.setBindGroup(2, this.#surfaceGroup);
      drawBoulders(pass, boulders);
      drawGround(pass, surface, this.#surfaceGroup, [
        positions,
        normals,
        parts.points,
        parts.bases,
        parts.moves,
        parts.weights,
      ]);
      pass.setPipeline(drawPipeline(output, backdrop));
      pass.draw(3);
    });
  }

  destroy(): void {
    this.mesh.destroy();
    this.#buffers.destroy();
    this.#shadows.destroy();
    this.#skin?.destroy();
  }

  #shaders(field: Field, { output: { device }, flags }: Style): MeshShaders {
    const { layout } = this.mesh.terms;
    const shadows = flags.shadows && !flags.before;
    const detail = flags.lit || flags.normal;
    const color = { pass: 'color', groups: [layout, surfaceLayout(device)] } as const;
    const depth = { pass: 'shadow', groups: [layout, uniformLayout(device)] } as const;
    const stones = flags.before || flags.gate ? undefined : this.#boulders?.inputs;
    const skin = (flags.lit || flags.before) && lookOf(field.recipe).texture !== false ? this.#skin?.inputs : undefined;
    return {
      shadow: shadows ? { ...depth, shader: 'mesh/shadow', attributes: [['float32x3', 12]] } : undefined,
      boulderShadow:
        shadows && stones
          ? { ...depth, ...stones, shader: 'mesh/boulder-shadow', attributes: stones.attributes.slice(0, 2) }
          : undefined,
      surface: {
        ...color,
        last: skin?.last,
        shader: 'mesh/surface',
        flags: {
          ...flags,
          ...fieldFlags(field, 'pointwise'),
          shadows,
          detail,
          skin: skin !== undefined,
          space: true,
          shading: true,
        },
        attributes: [
          ['float32x3', 12],
          ['float32x3', 12],
          ['uint32x4', 16],
          ['float32x4', 16],
          ['float32x4', 16],
          ['float32', 4],
          ...(skin?.attributes ?? []),
        ],
      },
      boulders: stones && {
        ...color,
        ...stones,
        shader: 'mesh/boulders',
        flags: { ...flags, shadows, detail, skin: skin !== undefined },
      },
      backdrop: { ...color, shader: 'mesh/backdrop', flags: { ...flags, lit: !flags.gate && !flags.normal } },
    };
  }
}
