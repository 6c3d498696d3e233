import { mat4d } from 'wgpu-matrix';
import { amplitudeBound, isAnimated, type Field } from '../../field/field.js';
import { bindBuffers } from '../../gpu/bindings.js';
import { Buffers } from '../../gpu/buffers.js';
import { createChecked } from '../../gpu/errors.js';
import { DisplacedMesh } from '../../gpu/mesh/gpu-mesh.js';
import { fieldFlags } from '../../gpu/field-flags.js';
import { pack } from '../../gpu/records.js';
import type { Rings } from '../../mesh/rings.js';
import { lookOf, type Look } from '../../recipe/look.js';
import { homeOrbit, type Orbit } from '../camera.js';
import type { Setting } from '../look-uniform.js';
import {
  DEPTH_FORMAT,
  drawPipeline,
  preparePipeline,
  uniformLayout,
  type DrawShader,
  type Output,
} from '../pipeline.js';
import { meshModes, type Painter, type Scene, type Style } from '../scene.js';
import { towards } from '../sun.js';
import { cached } from '../../gpu/device-cache.js';

const SHADOW_SIDE = 2048;

/** Displacements seldom reach more than this share of their bound. */
const USUAL_SHARE = 0.3;

function surfaceLayout(device: GPUDevice): GPUBindGroupLayout {
  const label = 'terrawave mesh surface';
  const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
  const kinds = [
    { buffer: {} },
    { buffer: {} },
    { texture: { sampleType: 'depth' } },
    { sampler: { type: 'comparison' } },
  ] as const;
  return cached(device, label, () =>
    device.createBindGroupLayout({ label, entries: kinds.map((kind, binding) => ({ binding, visibility, ...kind })) }),
  );
}

/** From the mesh's own positions to the sun's view of a sphere about them. Depth is 1 nearest the sun. */
function sunView({ sunAzimuth, sunElevation }: Look, radius: number): Float64Array {
  const lens = mat4d.ortho(-radius, radius, -radius, radius, radius, -radius);
  const away = towards(sunAzimuth, sunElevation).map((each) => -each);
  return mat4d.multiply(lens, mat4d.lookAt([0, 0, 0], away, [...towards(sunAzimuth, sunElevation + 90)]));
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
  readonly #shadowMap: GPUTexture;
  readonly #shadowView: GPUTextureView;
  readonly #shadowGroup: GPUBindGroup;
  readonly #surfaceGroup: GPUBindGroup;
  #field: Field;
  #shadowed: DisplacedMesh['contents'];

  static async create({ device }: Pick<Output, 'device'>, rings: Rings, field: Field): Promise<MeshScene> {
    const mesh = await DisplacedMesh.create(device, rings, field);
    return createChecked(device, 'loading a mesh', () => new MeshScene(device, rings, mesh, field));
  }

  private constructor(device: GPUDevice, rings: Rings, mesh: DisplacedMesh, field: Field) {
    const label = 'terrawave mesh shadows';
    this.mesh = mesh;
    this.rings = rings;
    this.#field = field;
    this.#buffers = new Buffers(device, 'mesh scene');
    this.#indices = this.#buffers.upload('indices', rings.indices, GPUBufferUsage.INDEX);
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    this.#shadowMap = device.createTexture({ label, size: [SHADOW_SIDE, SHADOW_SIDE], format: DEPTH_FORMAT, usage });
    this.#shadowView = this.#shadowMap.createView();
    const placement = this.#buffers.upload('placement', pack('MeshPlacement', [{}]), GPUBufferUsage.UNIFORM);
    const sampler = device.createSampler({ label, compare: 'greater-equal', magFilter: 'linear', minFilter: 'linear' });
    const resources = [{ buffer: placement }, { buffer: mesh.parts.uniform }, this.#shadowView, sampler];
    this.#shadowGroup = bindBuffers(device, label, uniformLayout(device), [placement]);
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
    const { shadow, surface, backdrop } = this.#shaders(field, style);
    const shaders = [surface, backdrop, ...(shadow ? [shadow] : [])];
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
    const bound = amplitudeBound(this.#field);
    const reach = this.rings.radius + bound;
    const fromEye = origin.map((each, axis) => each - camera.eye[axis]);
    const placement = pack('MeshPlacement', [
      {
        toShadow: sunView(this.setting.look, reach),
        origin: fromEye,
        shadowTexel: (2 * reach) / SHADOW_SIDE,
        relief: USUAL_SHARE * bound || 1,
      },
    ]);
    this.#buffers.upload('placement', placement, GPUBufferUsage.UNIFORM);
    const drawTriangles = (
      pass: GPURenderPassEncoder,
      shader: DrawShader,
      group: GPUBindGroup,
      attributes: GPUBuffer[],
    ): void => {
      pass.setPipeline(drawPipeline(output, shader));
      pass.setBindGroup(0, terms.group);
      pass.setBindGroup(2, group);
      attributes.forEach((buffer, slot) => pass.setVertexBuffer(slot, buffer));
      pass.setIndexBuffer(this.#indices, 'uint32');
      pass.drawIndexed(this.rings.indices.length);
    };

    const { shadow, surface, backdrop } = this.#shaders(this.#field, painter);
    if (shadow && this.#shadowed !== contents) {
      painter.pass('shadow', (pass) => drawTriangles(pass, shadow, this.#shadowGroup, [positions]), this.#shadowView);
      this.#shadowed = contents;
    }
    painter.pass('color', (pass) => {
      drawTriangles(pass, surface, this.#surfaceGroup, [positions, normals, parts.points, parts.bases, parts.moves]);
      pass.setPipeline(drawPipeline(output, backdrop));
      pass.draw(3);
    });
  }

  destroy(): void {
    this.mesh.destroy();
    this.#buffers.destroy();
    this.#shadowMap.destroy();
  }

  #shaders(
    field: Field,
    { output: { device }, flags }: Style,
  ): { shadow?: DrawShader; surface: DrawShader; backdrop: DrawShader } {
    const { layout } = this.mesh.terms;
    const shadows = flags.shadows && !flags.before;
    const shared = { pass: 'color', groups: [layout, surfaceLayout(device)] } as const;
    const shadow: DrawShader = {
      shader: 'mesh/shadow',
      pass: 'shadow',
      groups: [layout, uniformLayout(device)],
      attributes: [['float32x3', 12]],
    };
    return {
      shadow: shadows ? shadow : undefined,
      surface: {
        ...shared,
        shader: 'mesh/surface',
        flags: {
          ...flags,
          ...fieldFlags(field, 'pointwise'),
          shadows,
          detail: flags.lit || flags.normal,
          space: true,
          shading: true,
        },
        attributes: [
          ['float32x3', 12],
          ['float32x3', 12],
          ['uint32x4', 16],
          ['float32x4', 16],
          ['float32x4', 16],
        ],
      },
      backdrop: { ...shared, shader: 'mesh/backdrop', flags: { ...flags, lit: !flags.gate && !flags.normal } },
    };
  }
}
