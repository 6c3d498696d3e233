import { detailOf, inShadingOrder, isBare, type Checkpoints } from '../field/detail.js';
import type { Field } from '../field/field.js';
import { layersOf } from '../field/formula.js';
import { EDGE_PER_SPACING } from '../field/gate.js';
import { withMaterials } from '../field/materials.js';
import type { Plan } from '../field/plan.js';
import { riversOf } from '../field/rivers.js';
import { isSoftware } from '../gpu/adapter.js';
import { BindGroups, bufferLayout, type Binding } from '../gpu/bindings.js';
import { Buffers } from '../gpu/buffers.js';
import { NO_PLANE } from '../gpu/constants.js';
import { fieldFlags } from '../gpu/field-flags.js';
import { pack } from '../gpu/records.js';
import type { Flags } from '../gpu/shaders.js';
import { TermTable } from '../gpu/term-table.js';
import { lookOf } from '../recipe/look.js';
import { isFine } from './fine-ground.js';
import { canopyLayout } from './forest/layouts.js';
import { drawPipeline, preparePipeline, type DrawShader, type Output } from './pipeline.js';
import type { Painter, Style } from './scene.js';

/** The shader divides by the gate's fade, so this stands in for 0. */
const HARD_CUT = 1e-4;

/** What a height field's geometry has of a field. A grid has one level, and each of a clipmap's doubles the spacing. */
export interface Geometry {
  readonly field: Field;
  readonly spacing: number;
  readonly plans: readonly Plan[];
  readonly checkpoints: Checkpoints;
}

/** The buffers of a scene that its shading shader reads. */
export interface GroundBuffers {
  readonly placement: GPUBuffer;
  readonly normals: GPUBuffer;
  /** The shadows, and then the occlusions. */
  readonly light: readonly GPUBuffer[];
  readonly checkpoints: GPUBuffer;
  /** One more, of the kind that the scene chose. */
  readonly own: GPUBuffer;
}

/** The pass that colours a grid or a clipmap from the depth buffer, and adds the detail that its geometry lacks. */
export class GroundShading {
  readonly #device: GPUDevice;
  readonly #shader: string;
  readonly #buffers: Buffers;
  readonly #groups: BindGroups;
  readonly #terms: TermTable;
  readonly #layout: GPUBindGroupLayout;
  #current: { field: Field; flags: Flags; buffers: GPUBuffer[] } | undefined;

  /** `shader` includes render/ground/shading.wgsl and render/ground/detail.wgsl. */
  constructor(device: GPUDevice, shader: string, own: Binding) {
    this.#device = device;
    this.#shader = shader;
    this.#buffers = new Buffers(device, 'shading');
    this.#groups = new BindGroups(device, 'shading');
    this.#terms = new TermTable(device, GPUShaderStage.FRAGMENT);
    const bindings: Binding[] = ['uniform', 'read', 'read', 'read', 'uniform', 'read', 'read', own];
    this.#layout = bufferLayout(device, GPUShaderStage.FRAGMENT, bindings);
  }

  /** A software adapter takes seconds over the shader for near ground, so it waits until an eye comes near. */
  prepare(field: Field, { output, flags }: Style): Promise<unknown> {
    const nears = isSoftware(this.#device.adapterInfo) ? [false] : [false, true];
    return Promise.all(
      nears.map((near) => preparePipeline(output, this.#describe(output, shadingFlags(field), flags, near))),
    );
  }

  setGeometry({ field, spacing, plans, checkpoints }: Geometry): void {
    const formula = inShadingOrder(field);
    const levels = plans.map((plan) => detailOf(formula, plan, checkpoints));
    const needs = levels.flatMap(({ needs, longest }) => [
      { band: longest / spacing },
      ...needs.map(({ plane = NO_PLANE, band, ...rest }) => ({ ...rest, plane, band: band / spacing })),
    ]);
    const { nyquist = 0, fade = 0 } = plans[0].gate || {};
    const detail = {
      gate: [nyquist * EDGE_PER_SPACING, Math.max(fade, HARD_CUT) * EDGE_PER_SPACING],
      stageCount: formula.stages.length,
      spacing,
      firstMaterial: layersOf(formula).length,
      water: checkpoints.water ?? NO_PLANE,
      needsPerLevel: needs.length / levels.length,
    };
    this.#terms.set(withMaterials({ ...formula, materials: field.materials }), spacing, {
      inputs: checkpoints.inputs,
      term(_, { source }) {
        const slot = checkpoints.swings.indexOf(source);
        // A pixel has no more of it than the geometry does, so there is nothing to gate.
        return source.lattices && { band: 2 ** 60, words: [slot < 0 ? NO_PLANE : slot >> 1, slot & 1] };
      },
    });
    const buffers = [
      this.#buffers.upload('detail', pack('Detail', [detail]), GPUBufferUsage.UNIFORM),
      this.#buffers.upload('needs', pack('Need', needs), GPUBufferUsage.STORAGE),
    ];
    this.#current = { field, flags: shadingFlags(field), buffers };
  }

  /** `time` is that of the geometry, which must be in the depth buffer. */
  draw(painter: Painter, time: number, { placement, normals, light, checkpoints, own }: GroundBuffers): void {
    if (!this.#current) return;
    const { field, flags, buffers } = this.#current;
    const [x, , z] = painter.camera.eye;
    this.#terms.place([x, 0, z], field.recipe.timeScale * time);
    const group = this.#groups.get('ground', this.#layout, [
      placement,
      normals,
      ...light,
      ...buffers,
      checkpoints,
      own,
    ]);
    const pipeline = drawPipeline(painter.output, this.#describe(painter.output, flags, painter.flags, painter.near));
    painter.pass('shading', (pass) => {
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, this.#terms.group);
      pass.setBindGroup(2, group);
      pass.draw(3);
    });
  }

  destroy(): void {
    this.#buffers.destroy();
    this.#terms.destroy();
  }

  #describe(output: Output, own: Flags, style: Flags, near: boolean): DrawShader {
    // The other views measure the field itself.
    const fine = own.fine && (style.lit || style.color);
    const flags: Flags = { ...own, ...style, fine, near: fine && near };
    const last = flags.forest ? canopyLayout(output) : undefined;
    return { shader: this.#shader, pass: 'shading', flags, groups: [this.#terms.layout, this.#layout], last };
  }
}

function shadingFlags(field: Field): Flags {
  const bare = field.stages.every(
    ({ layers, overlays, operation }) => !operation && overlays.length === 0 && layers.every(isBare),
  );
  const flags = fieldFlags(withMaterials(field), 'pointwise');
  return {
    ...flags,
    bare,
    eroded: field.finished.eroded !== undefined,
    rivers: riversOf(field) !== undefined,
    fine: isFine(lookOf(field.recipe), field.recipe.materials),
    materials: field.materials.length > 0,
    staged: field.stages.some(({ operation, overlays }) => operation !== undefined || overlays.length > 0),
    indexed: false,
    shading: true,
  };
}
