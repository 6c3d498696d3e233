// The chunk stream, with its chunks made on this thread and a clock that the tests move.
import RAPIER from '@dimforge/rapier3d-compat';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { ChunkStream, rapierHeightfield } from '../../src/chunks.js';
import { Maker } from '../../src/chunks/maker.js';
import { EDGE_PER_SPACING } from '../../src/field/gate.js';
import { amplitudeBound, createField, presets, sampleHeight, scatter } from '../../src/index.js';
import { RASTERS } from '../support/rasters.js';

const ROUGH = {
  version: 1,
  layers: [{ kind: 'fbm', noise: 'gradient', wavelength: 300, amplitude: 80, octaves: 8, gain: 0.6 }],
  materials: ['grass', 'rock', 'sand', 'mud', 'snow'].map((name, index) => ({
    name,
    color: `#${String(index).repeat(6)}`,
    ...(index > 0 && { mask: { height: [8 * index - 20, 999], feather: 9 } }),
  })),
  scatter: [{ name: 'pine', spacing: 9, mask: { slope: [0, 40] } }],
};
const rough = createField(ROUGH);

let clock;
beforeEach(() => {
  clock = 0;
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => clock);
  return () => spy.mockRestore();
});

const turn = () => new Promise((resolve) => setTimeout(resolve));

/** What an engine would hold: only copies of what the updates hand it. */
function open(field, options) {
  const stream = new ChunkStream(field, { distance: 1000, ...options });
  onTestFinished(() => stream.dispose());
  const [shown, seen] = [new Map(), new Set()];
  function update(eye, milliseconds = 16) {
    clock += milliseconds;
    const changes = stream.update(eye);
    for (const mesh of changes.meshes) {
      seen.add(mesh);
      if (mesh.visible) shown.set(mesh, { ...mesh.chunk, positions: mesh.positions.slice() });
      else shown.delete(mesh);
    }
    return changes;
  }
  /** Of every mesh over a place. */
  function heightsAt(x, z) {
    return [...shown.values()].flatMap((mesh) => {
      const [u, v] = [(x - mesh.x) / mesh.spacing, (z - mesh.z) / mesh.spacing];
      if (!(u >= 0 && u <= 64 && v >= 0 && v <= 64)) return [];
      const [i, j] = [u, v].map((at) => Math.min(63, Math.floor(at)));
      const y = (across, down) => mesh.positions[3 * (65 * (j + down) + i + across) + 1];
      const [s, t] = [u - i, v - j];
      return s + t <= 1
        ? (1 - s - t) * y(0, 0) + s * y(1, 0) + t * y(0, 1)
        : (s + t - 1) * y(1, 1) + (1 - t) * y(1, 0) + (1 - s) * y(0, 1);
    });
  }
  const load = async (eye) => (await stream.load(eye), update(eye));
  return { stream, shown, seen, update, heightsAt, load };
}

test('while the eye runs, turns back and jumps, the ground has no crack, hole or overlap, and nothing pops', async () => {
  const { stream, shown, update, heightsAt, load } = open(rough);
  await load([0, 0, 0]);
  const probes = Array.from({ length: 150 }, (_, n) => [((n * 61.37) % 900) - 300.001, ((n * 37.71) % 600) - 300.001]);
  const isOver = (mesh, x, z) => [x - mesh.x, z - mesh.z].every((at) => at > 0 && at < 64 * mesh.spacing);
  const drawn = () =>
    probes.map(([x, z]) => ({
      heights: heightsAt(x, z),
      level: [...shown.values()].find((mesh) => isOver(mesh, x, z)).level,
    }));
  let [widest, swaps, mostLevels] = [0, 0, 0];
  for (let frame = 0; frame < 160; frame++) {
    const eye = frame < 60 ? [5 * frame, 0, frame] : frame < 80 ? [600 - 5 * frame, 0, 60] : [-190, 0, 150];
    await turn();
    const before = drawn();
    update(eye, 50);
    drawn().forEach(({ heights, level }, n) => {
      expect(heights.length).toBe(1);
      expect(stream.heightAt(...probes[n])).toBeCloseTo(heights[0], 4);
      if (level === before[n].level) return;
      // One chunk takes another's place only where that changes nothing.
      expect(Math.abs(heights[0] - before[n].heights[0])).toBeLessThan(1e-4);
      swaps++;
    });
    mostLevels = Math.max(mostLevels, new Set([...shown.values()].map(({ level }) => level)).size);
    if (frame % 4 > 0) continue;
    for (const { x, z, spacing } of shown.values())
      for (const step of [0, 1, 2, 31, 45])
        for (const heights of [heightsAt(x + step * spacing, z), heightsAt(x, z + step * spacing)])
          widest = Math.max(widest, Math.max(...heights) - Math.min(...heights));
  }
  expect(widest).toBeLessThan(1e-4);
  expect(swaps).toBeGreaterThan(50);
  expect(mostLevels).toBe(4);
});

test('finer ground blends in over many frames, however slow they are, and then all is still', async () => {
  const { stream, update, load } = open(rough);
  await load([0, 0, 0]);
  const heights = [stream.heightAt(301, 7)];
  do {
    await turn();
    update([301, 0, 7], 1000);
    heights.push(stream.heightAt(301, 7));
  } while (stream.refining);
  expect(new Set(heights).size).toBeGreaterThanOrEqual(8);
  expect(heights.at(-1)).toBeCloseTo(sampleHeight(rough, 301, 7, { edge: EDGE_PER_SPACING }), 3);
  expect(update([301, 0, 7])).toEqual({ meshes: [], objects: [] });
});

test('it is refining until the last chunk that was made has been shown', async () => {
  const { stream, update, load } = open(rough);
  await load([0, 0, 0]);
  await stream.load([5000, 0, 0]);
  expect(stream.heightAt(5000, 0)).toBeUndefined();
  expect(stream.refining).toBe(true);
  update([5000, 0, 0]);
  expect(stream.refining).toBe(false);
});

test('a load gets its ground and its objects while frames go on elsewhere', async () => {
  const { stream, update, load } = open(rough, { objects: { pine: [60] } });
  await load([0, 0, 0]);
  let isLoaded = false;
  const loading = stream.load([5000, 0, 0]).then(() => (isLoaded = true));
  while (!isLoaded) {
    update([0, 0, 0]);
    await turn();
  }
  await loading;
  update([5000, 0, 0]);
  expect(stream.refining).toBe(false);
  expect(stream.heightAt(5001, 7)).toBeCloseTo(sampleHeight(rough, 5001, 7, { edge: EDGE_PER_SPACING }), 3);
  expect(stream.objects[0].count).toBeGreaterThan(10);
});

test('no mesh is lost when onNearChunk throws', async () => {
  const onNearChunk = vi.fn().mockImplementationOnce(() => JSON.parse('{'));
  const { stream, update, heightsAt } = open(rough, { onNearChunk });
  await stream.load([0, 0, 0]);
  expect(() => update([0, 0, 0])).toThrow(SyntaxError);
  update([0, 0, 0]);
  expect(heightsAt(3.3, 700.7)).toHaveLength(1);
});

test.each([
  ['noise, far from the origin', rough, [1e9, -3e8]],
  ['erosion', createField({ ...ROUGH, layers: [...ROUGH.layers, { kind: 'erosion', cell: 4 }] }), [50, 50]],
  [
    'a height map',
    createField({ version: 1, layers: [{ kind: 'heightmap', source: 'hills' }] }, { rasters: RASTERS }),
    [0, 0],
  ],
  ['a moment of moving land', createField(presets.highlands), [0, 0], 7],
])('within 32 spacings, the drawn ground is the reference: %s', async (_, field, [x, z], time) => {
  const { heightsAt, load } = open(field, { spacing: 0.5, distance: 200, time });
  const reference = (x, z) => sampleHeight(field, x, z, { edge: 0.5 * EDGE_PER_SPACING, time });
  await load([x, reference(x, z), z]);
  for (let dx = -11; dx <= 11; dx += 5.5)
    for (let dz = -11; dz <= 11; dz += 5.5)
      expect(Math.abs(heightsAt(x + dx, z + dz)[0] - reference(x + dx, z + dz))).toBeLessThan(
        1e-5 * amplitudeBound(field),
      );
});

test('UVs run on from chunk to chunk, stay small far out, and the weights are the materials', async () => {
  const { stream, load } = open(rough, { uvSize: 10 });
  const { meshes } = await load([7e6, 0, 0]);
  expect(stream.materials).toEqual(['grass', 'rock', 'sand', 'mud', 'snow']);
  for (const { chunk, positions, uvs, weights, normals } of meshes)
    for (let vertex = 0; vertex < 65 * 65; vertex += 211) {
      const [x, y, z] = positions.subarray(3 * vertex);
      const turns = [uvs[2 * vertex] - (chunk.x + x) / 10, uvs[2 * vertex + 1] + (chunk.z + z) / 10];
      for (const turn of turns) expect(Math.abs(turn - Math.round(turn))).toBeLessThan(1e-4);
      const bytes = weights.flatMap((group) => [...group.subarray(4 * vertex, 4 * vertex + 4)]);
      expect(Math.abs(bytes.reduce((sum, byte) => sum + byte) - 255)).toBeLessThanOrEqual(2);
      if (chunk.level === 0 && Math.abs(y) > 35) expect(bytes[y > 0 ? 4 : 0]).toBe(255);
      expect(normals[3 * vertex + 1]).toBeGreaterThan(0);
    }
});

test('memory is fixed: a long flight uses the same meshes again, and every near chunk is let go', async () => {
  const near = new Set();
  const onNearChunk = (chunk) => (near.add(chunk), () => near.delete(chunk));
  const { stream, seen, load } = open(createField(presets.octaves), { spacing: 1, onNearChunk });
  for (let leg = 0; leg < 16; leg++) {
    await load([333 * leg, 0, 71 * leg]);
    expect(near.size).toBeGreaterThanOrEqual(16);
    expect(near.size).toBeLessThanOrEqual(64);
  }
  // Four levels of at most 36 chunks, where the flight has shown many hundreds.
  expect(seen.size).toBeLessThanOrEqual(4 * 36);
  stream.dispose();
  expect(near.size).toBe(0);
  expect(() => stream.update([0, 0, 0])).toThrow('disposed');
});

test('the horizon comes first and then the ground under the eye, and work for a place that was left is dropped', async () => {
  const make = vi.spyOn(Maker.prototype, 'make');
  onTestFinished(() => make.mockRestore());
  const orders = () => make.mock.calls.map(([order]) => order);
  const { stream, update } = open(rough, { distance: 4000, detail: 2 });
  update([1e6, 0, 0]);
  await stream.load([10, 0, 10]);
  const [left, ...rest] = orders();
  expect(left.column).toBeGreaterThan(100);
  expect(rest.filter(({ column }) => column > 100)).toEqual([]);
  expect(rest[0]).toEqual({ level: 4, column: 0, row: 0, count: 1 });
  const finer = rest.slice(rest.findLastIndex(({ count }) => count === 1) + 1);
  expect(finer.length).toBe(rest.filter(({ count }) => count === 2).length);
  expect(finer.findIndex(({ level, column, row }) => level === 0 && column === 0 && row === 0)).toBeLessThan(
    finer.length / 3,
  );
});

test("objects are the recipe's, and stand on the drawn ground as it changes", async () => {
  const { stream, update, heightsAt, load } = open(rough, { objects: { pine: [60, 400] } });
  const listed = () =>
    stream.objects.flatMap(({ matrices, count, origin, level }) =>
      Array.from({ length: count }, (_, n) => {
        const matrix = matrices.subarray(16 * n, 16 * n + 16);
        const [x, y, z] = origin.map((at, axis) => at + matrix[12 + axis]);
        const rotation = (360 + (Math.atan2(matrix[2], matrix[0]) * 180) / Math.PI) % 360;
        return { x, y, z, level, rotation, scale: matrix[5], distance: Math.hypot(...matrix.subarray(12, 15)) };
      }),
    );
  await load([5e6, 0, 0]);
  const [{ positions, rotations, scales, count }] = scatter(rough, { center: [5e6, 0], extent: 300, size: 301 });
  const within = listed().filter(({ x, z }) => Math.abs(x - 5e6) < 150 && Math.abs(z) < 150);
  expect([within.length, count > 300]).toEqual([count, true]);
  for (let n = 0; n < count; n += 7) {
    const found = within.find(({ x, z }) => Math.hypot(x - positions[3 * n], z - positions[3 * n + 2]) < 1e-3);
    expect(found).toMatchObject({ rotation: expect.closeTo(rotations[n], 2), scale: expect.closeTo(scales[n], 4) });
    expect(found.level).toBe(Number(found.distance >= 60));
  }
  for (let frame = 0; frame < 60; frame++) {
    await turn();
    update([5e6 + 6 * frame, 0, 0], 40);
    const gaps = listed().flatMap(({ x, y, z }, n) => (n % 29 === frame % 29 ? Math.abs(y - heightsAt(x, z)[0]) : []));
    expect(gaps.length).toBeGreaterThan(20);
    expect(Math.max(...gaps)).toBeLessThan(1e-3);
  }
});

test("Rapier's collider has the drawn triangles", async () => {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const onNearChunk = (chunk) => {
    const { args, center } = rapierHeightfield(chunk);
    world.createCollider(RAPIER.ColliderDesc.heightfield(...args).setTranslation(...center));
  };
  const { heightsAt, load } = open(rough, { spacing: 2, onNearChunk });
  await load([-100, 0, 40]);
  world.step();
  for (let n = 0; n < 300; n++) {
    const [x, z] = [-144.3 + ((n * 13.37) % 88), -4.1 + ((n * 7.77) % 88)];
    const { timeOfImpact } = world.castRay(new RAPIER.Ray({ x, y: 200, z }, { x: 0, y: -1, z: 0 }), 400, true);
    expect(Math.abs(200 - timeOfImpact - heightsAt(x, z)[0])).toBeLessThan(1e-3);
  }
});

test.each([
  [{ spacng: 2 }, 'Did you mean "spacing"'],
  [{ spacing: 0 }, 'spacing is 0'],
  [{ distance: 1e8 }, 'Shorten it, or widen the spacing'],
  [{ detail: 9 }, 'detail is 9'],
  [{ onNearChunk: 1 }, 'Give a function'],
  [{ objects: { pin: [] } }, 'Did you mean "pine"'],
  [{ objects: { pine: [90, 20] } }, 'out of order'],
  [{ objects: { pine: [1e5] } }, 'Give at most 4500'],
])('%j is refused', (options, message) => expect(() => new ChunkStream(rough, options)).toThrow(message));

test('a bad eye or chunk is refused, and a failure in the making reaches the caller', async () => {
  const { stream } = open(rough);
  expect(() => stream.update([0, NaN, 0])).toThrow('eye[1] is NaN');
  expect(() => stream.update([1e15, 0, 0])).toThrow('too far out');
  expect(() => rapierHeightfield({ size: 3 })).toThrow('is not a chunk');
  expect(() => new ChunkStream(ROUGH)).toThrow('createField');
  vi.spyOn(Maker.prototype, 'make').mockImplementationOnce(() => new Float32Array(2 ** 50));
  onTestFinished(() => Maker.prototype.make.mockRestore());
  await expect(stream.load([0, 0, 0])).rejects.toThrow(RangeError);
  await stream.load([0, 0, 0]);
  expect(stream.update([0, 0, 0]).meshes.length).toBeGreaterThan(50);
});
