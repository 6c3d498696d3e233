// What the tests of endless terrain can use inside Chrome.
import { cameraAlongFlight } from '../../src/bench/flight-path.js';
import { amplitudeBound, createField } from '../../src/field/field.js';
import { resolveGrid } from '../../src/field/grid.js';
import { submit } from '../../src/gpu/adapter.js';
import { spacingOf, windowOf } from '../../src/gpu/clipmap/layout.js';
import { ComputedGrid } from '../../src/gpu/grid/gpu-grid.js';
import { unpackNormals } from '../../src/gpu/packed-normals.js';
import { readBuffer } from '../../src/gpu/readback.js';
import { chunksInView } from '../../src/render/clipmap/chunks.js';
import { ClipmapScene } from '../../src/render/clipmap/scene.js';
import { frustumOf } from '../../src/render/frustum.js';
import { Renderer } from '../../src/render/renderer.js';
import { createTarget, readPicture } from '../../src/render/snapshot.js';
import { compareGrid } from '../../src/verify/compare.js';
import copyDepth from './copy-depth.wgsl?raw';

/**
 * Pixels at each side that are drawn but not counted. SwiftShader cuts triangles at the picture's very edge, and where
 * it cuts one that is seen edge-on it can drop a pixel. A wider picture shows ground there.
 */
const GUARD_BAND = 16;

export function createFlightKit(device) {
  const output = { device, format: 'rgba8unorm', samples: 1 };

  /** Brings the levels to a camera, and returns how many vertices that computed. */
  function moveWith(scene, camera, aspect, time) {
    const { crop, encode } = ComputedGrid.prototype;
    let vertices = 0;
    let part;
    ComputedGrid.prototype.crop = function (given) {
      crop.call(this, (part = given));
    };
    ComputedGrid.prototype.encode = function (...values) {
      const { columns, rows } = part ?? this;
      encode.apply(this, values);
      // A rectangle's second grid, of the heights that are drawn, covers the same vertices.
      if (this.contents?.field !== scene.levels?.drawn) vertices += columns * rows;
      part = undefined;
    };
    try {
      scene.follow?.(camera, aspect, time);
      if (scene.isStale(time)) submit(device, (encoder) => scene.compute(encoder, time));
    } finally {
      Object.assign(ComputedGrid.prototype, { crop, encode });
    }
    return vertices;
  }

  /** The same for an eye that looks straight down, and so needs the ground on every side. */
  function moveTo(scene, eye, time = 0) {
    return moveWith(scene, { eye, yaw: 0, pitch: Math.PI / 2, fieldOfView: 1, near: 1 }, 1, time);
  }

  /** Compares every vertex that each level stores with the reference. */
  async function compareLevels(scene, [x, , z], time, gate) {
    const { layout, levels, field } = scene;
    const { side } = layout;
    const stored = await Promise.all(
      [levels.heights, levels.checkpoints, levels.normals].map((buffer) => readBuffer(device, buffer)),
    );
    const comparisons = [];
    for (let level = 0; level < layout.levels; level++) {
      const { first } = windowOf(layout, level, [x, z]);
      const [drawn, heights, normals] = stored.map((bytes) => {
        const words = new Uint32Array(bytes, 4 * level * side ** 2);
        const start = levels.store.slotOf(level, first);
        const slot = (axis, index) => (start[axis] + index) % side;
        return new Uint32Array(side ** 2).map((_, n) => words[side * slot(1, Math.floor(n / side)) + slot(0, n % side)])
          .buffer;
      });
      const spacing = spacingOf(layout, level);
      const center = first.map((index) => (index + (side - 1) / 2) * spacing);
      const grid = resolveGrid(field, { size: side, extent: (side - 1) * spacing, center, gate });
      const data = { heights: new Float32Array(heights), normals: unpackNormals(new Int16Array(normals)) };
      const shaded = await compareGrid({ field, grid, time }, data);
      const outline = { field: levels.drawn, grid: { ...grid, gate: levels.drawn.recipe.gate }, time };
      const { ok } = await compareGrid(outline, { heights: new Float32Array(drawn) });
      comparisons.push({ ...shaded, ok: ok && shaded.ok });
    }
    return comparisons;
  }

  let depthPipeline;

  /** Draws the levels as they lie, from any camera, over magenta. Gives the picture, and each pixel's depth. */
  async function look(scene, camera, width, height, mode) {
    const renderer = new Renderer(output);
    const target = createTarget(output, width, height);
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC;
    const buffer = device.createBuffer({ size: 4 * width * height, usage });
    depthPipeline ??= device.createComputePipeline({
      layout: 'auto',
      compute: { module: device.createShaderModule({ code: copyDepth }) },
    });
    submit(device, (encoder) => {
      clearToMagenta(encoder, target);
      const depth = renderer.draw(encoder, target, scene, { camera, mode, overlay: true });
      const entries = [depth, { buffer }].map((resource, binding) => ({ binding, resource }));
      const pass = encoder.beginComputePass();
      pass.setPipeline(depthPipeline);
      pass.setBindGroup(0, device.createBindGroup({ layout: depthPipeline.getBindGroupLayout(0), entries }));
      pass.dispatchWorkgroups(Math.ceil(width / 64), height);
      pass.end();
    });
    const depths = Float64Array.from(
      new Float32Array(await readBuffer(device, buffer)),
      (stored) => camera.near / stored,
    );
    const picture = await readPicture(device, target);
    for (const each of [renderer, target, buffer]) each.destroy();
    return { ...picture, depths };
  }

  function clearToMagenta(encoder, target) {
    const attachment = { view: target.createView(), clearValue: [1, 0, 1, 1], loadOp: 'clear', storeOp: 'store' };
    encoder.beginRenderPass({ colorAttachments: [attachment] }).end();
  }

  /** Counts magenta pixels: all of them, and those with ground above them in the picture. */
  function countMagenta({ width, height, data }) {
    const counts = { all: 0, underGround: 0 };
    for (let x = GUARD_BAND; x < width - GUARD_BAND; x++) {
      for (let y = 0, ground = false; y < height; y++) {
        const at = 4 * (y * width + x);
        const magenta = data[at] === 255 && data[at + 1] === 0 && data[at + 2] === 255;
        counts.all += magenta;
        counts.underGround += magenta && ground;
        ground ||= !magenta;
      }
    }
    return counts;
  }

  /** Counts the inner pixels whose depth is outside the range of those around them in `expected`. */
  function countStrays(depths, expected, width) {
    const around = [-width, 0, width].flatMap((row) => [row - 1, row, row + 1]);
    return depths.filter((depth, n) => {
      const near = around.map((step) => expected[n + step]);
      const inner = (n + 1) % width > 1 && !near.includes(undefined);
      return inner && (depth < Math.min(...near) || depth > Math.max(...near));
    }).length;
  }

  return {
    create: (recipe, options) => ClipmapScene.create(output, createField(recipe), options),
    createTarget: (width, height) => createTarget(output, width, height),
    readPicture: (target) => readPicture(device, target),
    cameraAlongFlight,
    /** The chunks that may show, going by the amplitude bound alone. */
    countInView: ({ layout, field }, camera, aspect) =>
      chunksInView(
        layout,
        { place: [camera.eye[0], camera.eye[2]], finest: 0 },
        { eye: camera.eye, bound: amplitudeBound(field), mayShow: frustumOf(camera, aspect) },
      ).length,
    moveWith,
    moveTo,
    compareLevels,
    look,
    clearToMagenta,
    countMagenta,
    countStrays,
  };
}
