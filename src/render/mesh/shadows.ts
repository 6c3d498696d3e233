// A mesh's shadow maps. One holds all of it. Boulders' shadows are small, so with those a second holds what is near the eye.
import { mat4d, vec3d } from 'wgpu-matrix';
import { bindBuffers } from '../../gpu/bindings.js';
import type { Buffers } from '../../gpu/buffers.js';
import { pack, type Values } from '../../gpu/records.js';
import { CENTER_INDEX, type Rings } from '../../mesh/rings.js';
import type { Look } from '../../recipe/look.js';
import { axesOf, halfPicture } from '../camera.js';
import { DEPTH_FORMAT, uniformLayout } from '../pipeline.js';
import type { Painter } from '../scene.js';
import { towards } from '../sun.js';

/** A map's side, and the texels by which a point steps off the surface to look its shadow up. */
const PLAIN = { side: 2048, step: 3, maps: 1 };
const SHARP = { side: 3072, step: 2, maps: 2 };

/** How many vertices are looked at to find the ground in front of the eye. */
const LANDMARKS = 4096;

/** The second map is used where its square is under this share of the first's, and is never under the next. */
const [WIDEST_CLOSE, NARROWEST_CLOSE] = [0.7, 1 / 64];

/** A square across the sun's rays: its middle, and half its side. */
type Square = readonly [x: number, y: number, half: number];

export class MeshShadows {
  readonly view: GPUTextureView;
  readonly #quality: typeof PLAIN;
  readonly #buffers: Buffers;
  readonly #texture: GPUTexture;
  readonly #landmarks: number[][];
  readonly #center: readonly number[];
  readonly #maps: { target: GPUTextureView; group: GPUBindGroup; lens?: Float64Array; drawn?: [object, string] }[];

  constructor(device: GPUDevice, buffers: Buffers, { points, quantum, center }: Rings, sharp: boolean) {
    const label = 'terrawave mesh shadows';
    const { side, maps } = (this.#quality = sharp ? SHARP : PLAIN);
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    const count = points.length / 4;
    this.#buffers = buffers;
    this.#center = center;
    this.#landmarks = Array.from({ length: sharp ? LANDMARKS : 0 }, (_, n) =>
      [0, 1, 2].map((axis) => quantum * (points[4 * Math.floor((n * count) / LANDMARKS) + axis] - CENTER_INDEX)),
    );
    this.#texture = device.createTexture({ label, size: [side, side, maps], format: DEPTH_FORMAT, usage });
    this.view = this.#texture.createView({ dimension: '2d-array' });
    this.#maps = Array.from({ length: maps }, (_, map) => ({
      target: this.#texture.createView({ dimension: '2d', baseArrayLayer: map, arrayLayerCount: 1 }),
      group: bindBuffers(device, label, uniformLayout(device), [this.#upload(map, mat4d.identity())]),
    }));
  }

  /** Aims the maps at a mesh that lies within `reach` of its centre, and gives their part of its placement. */
  aim({ sunAzimuth, sunElevation }: Look, reach: number, painter: Painter): Values {
    const away = towards(sunAzimuth, sunElevation).map((each) => -each);
    const fromSun = mat4d.lookAt([0, 0, 0], away, [...towards(sunAzimuth, sunElevation + 90)]);
    const squares = [[0, 0, reach] as const, this.#closeSquare(fromSun, reach, painter)];
    this.#maps.forEach((map, index) => {
      const [x = 0, y = 0, half = 0] = squares[index] ?? [];
      // Depth is 1 nearest the sun.
      map.lens = half
        ? mat4d.multiply(mat4d.ortho(x - half, x + half, y - half, y + half, reach, -reach), fromSun)
        : undefined;
    });
    const [toShadow, toCloseShadow] = [0, 1].map((index) => this.#maps.at(index)?.lens ?? mat4d.identity());
    const { side, step } = this.#quality;
    const [shadowStep, closeShadowStep] = squares.map((square) => (step * 2 * (square?.[2] ?? 0)) / side);
    return { toShadow, toCloseShadow, shadowStep, closeShadowStep };
  }

  /** Draws each map that has been aimed elsewhere, or that holds other `contents`. */
  update(painter: Painter, contents: object, draw: (pass: GPURenderPassEncoder, group: GPUBindGroup) => void): void {
    this.#maps.forEach((map, index) => {
      const { lens, drawn } = map;
      if (!lens || (drawn?.[0] === contents && drawn[1] === lens.join())) return;
      this.#upload(index, lens);
      painter.pass('shadow', (pass) => draw(pass, map.group), map.target);
      map.drawn = [contents, lens.join()];
    });
  }

  destroy(): void {
    this.#texture.destroy();
  }

  #upload(map: number, toShadow: Float64Array): GPUBuffer {
    return this.#buffers.upload(`shadow ${map}`, pack('MeshPlacement', [{ toShadow }]), GPUBufferUsage.UNIFORM);
  }

  /** It moves in steps, so that a turning camera seldom has the map drawn again. */
  #closeSquare(fromSun: Float64Array, reach: number, { camera, width, height }: Painter): Square | undefined {
    const eye = vec3d.subtract([...camera.eye], [...this.#center]);
    const forward = [...axesOf(camera).forward];
    const corner = Math.hypot(...halfPicture(camera, width / height));
    let nearest = Infinity;
    for (const landmark of this.#landmarks) {
      const offset = vec3d.subtract(landmark, eye);
      const depth = vec3d.dot(offset, forward);
      if (vec3d.len(offset) < depth * Math.hypot(1, corner)) nearest = Math.min(nearest, depth);
    }
    const depth = 1.5 * nearest;
    const share = Math.max(NARROWEST_CLOSE, 2 ** (Math.ceil(2 * Math.log2((depth * corner) / reach)) / 2));
    if (!(share < WIDEST_CLOSE)) return undefined;
    const stride = (share * reach) / 4;
    const [x, y] = vec3d.transformMat4(vec3d.addScaled(eye, forward, depth), fromSun);
    return [stride * Math.round(x / stride), stride * Math.round(y / stride), share * reach];
  }
}
