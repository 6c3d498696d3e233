// The geometry behind the viewer's tools and handles.
import { expect, test } from 'vitest';
import { fieldFlags } from '../../src/gpu/field-flags.js';
import { createField, presets, raycast, sampleHeight } from '../../src/index.js';
import { rearrangeLayers } from '../../src/recipe/seeds.js';
import { orbitCamera } from '../../src/render/camera.js';
import { startDrag } from '../../src/viewer/shaping/drag.js';
import { Ground } from '../../src/viewer/shaping/ground.js';
import { handlesOf } from '../../src/viewer/shaping/handles.js';
import { apart, Lens } from '../../src/viewer/shaping/lens.js';
import { LayerSelection } from '../../src/viewer/shaping/selection.js';
import { curveThrough } from '../../src/viewer/shaping/shapes.js';
import { tools } from '../../src/viewer/shaping/tools.js';
import { Store } from '../../src/viewer/store.js';

const HILLS = { kind: 'fbm', noise: 'gradient', wavelength: 500, amplitude: 60, octaves: 4 };
const lens = new Lens(orbitCamera({ target: [0, 0, 0], distance: 1500, yaw: 0.4, pitch: 0.6 }), 800, 600);
const groundOf = (layers, rest) => new Ground(createField({ version: 1, layers, ...rest }), 0, false);
const handleOf = (ground, index, label) =>
  handlesOf(ground.field.recipe.layers[index], { bearing: 0, beneath: () => 0 }).find((each) => each.label === label);

test('the pointer meets the ground where raycast does, and that point is drawn at the pointer', () => {
  const ground = groundOf([HILLS]);
  let hits = 0;
  for (let x = 20; x < 800; x += 76)
    for (let y = 20; y < 600; y += 56) {
      const ray = lens.rayThrough([x, y]);
      const [point, hit] = [ground.meet(lens.camera.eye, ray), raycast(ground.field, lens.camera.eye, ray)];
      expect(point === undefined, `${x} ${y}`).toBe(hit === undefined);
      if (!point) continue;
      hits++;
      expect(apart(point, hit.point)).toBeLessThan(0.1 * lens.pixelSizeAt(point));
      expect(apart(lens.pixelOf(point), [x, y])).toBeLessThan(1e-6);
    }
  expect(hits).toBeGreaterThan(30);
});

test('the pointer stops at water, and in flight goes on beyond the grid', () => {
  const { field } = groundOf([HILLS], { look: { water: { level: 100 } } });
  expect(new Ground(field, 0, false).meet([0, 500, 0], [1, -2, 0])[1]).toBeCloseTo(100, 1);
  expect(new Ground(field, 0, false).meet([0, 500, 0], [5, -1, 0])).toBeUndefined();
  expect(new Ground(field, 0, true).meet([0, 500, 0], [5, -1, 0])[0]).toBeCloseTo(2000, 1);
});

test("a tall stamp's top stays under the pointer, although the ground moves with it", () => {
  const ground = groundOf([HILLS, { kind: 'stamp', center: [0, 0], radius: 200, height: 300 }]);
  const from = lens.pixelOf(ground.pointAt([0, 0]));
  const layerAfter = startDrag(handleOf(ground, 1, 'centre'), 1, ground, lens);
  for (const by of [
    [3, 2],
    [120, 60],
    [-90, -30],
  ]) {
    const layer = layerAfter(lens, by);
    const top = lens.pixelOf(groundOf([HILLS, layer]).pointAt(layer.center));
    expect(apart(top, [from[0] + by[0], from[1] + by[1]])).toBeLessThan(1);
  }
});

test('a level and a valley take their heights from before the curve, so they meet the ground', () => {
  const ground = new Ground(createField(presets.islands), 0, false);
  const { recipe } = ground.field;
  const beneath = ground.beneath(recipe.layers.length);
  const made = (name, places) => {
    const site = { places, span: 4000, spacing: ground.spacing, heightAt: (place) => beneath.heightAt(place) };
    const layer = tools.find((tool) => tool.name === name).make(site);
    return { layer, field: createField({ ...recipe, layers: [...recipe.layers, layer] }) };
  };
  const { field } = made('level', [[300, 200]]);
  for (const x of [300, 350])
    expect(Math.abs(sampleHeight(field, x, 200) - ground.heightAt([300, 200]))).toBeLessThan(1);

  // It is drawn from the sea upwards.
  const places = [2800, 1800, 900, 300].map((x) => [x, 200]);
  const valley = made('valley', places);
  expect(valley.layer.points.map(([x]) => x)).toEqual([300, 900, 1800, 2800]);
  const floor = curveThrough(places.toReversed()).line.map((place) => [
    sampleHeight(valley.field, ...place),
    ground.heightAt(place),
  ]);
  expect(floor.filter(([after, before]) => after > before + 1e-6)).toEqual([]);
  expect(floor.filter(([after, before]) => after < before - 5).length).toBeGreaterThan(20);
});

test("no handle of any tool's layer changes what the shaders are made from", () => {
  const places = [
    [0, 0],
    [200, 50],
    [100, 200],
  ];
  const site = { places, span: 1000, spacing: 1, heightAt: () => 10 };
  for (const tool of tools.filter(({ edits }) => !edits)) {
    const { field } = groundOf([HILLS, tool.make(site)]);
    const handles = handlesOf(field.recipe.layers[1], { bearing: 0, beneath: () => 0 });
    const changed = handles.flatMap(({ moved, raised }) => [moved?.([-90, 70], 1) ?? [], raised?.(25, 1) ?? []].flat());
    expect(changed.length, tool.name).toBeGreaterThan(2);
    for (const layer of changed)
      expect(fieldFlags(groundOf([HILLS, layer]).field, 'pointwise'), tool.name).toEqual(
        fieldFlags(field, 'pointwise'),
      );
  }
});

test('a path with a repeated point still has a curve, and a place for each insert', () => {
  const { line, halfways } = curveThrough([0, 100, 100, 300].map((x) => [x, 0]));
  expect(line.flat().every(Number.isFinite)).toBe(true);
  expect(halfways.map(([x]) => Math.round(x / 50) * 50)).toEqual([50, 100, 200]);
});

test('the selection follows its layer through edits, moves and undo, and goes with it', () => {
  const store = new Store({ playing: false });
  const selection = new LayerSelection(store);
  store.open({ recipe: { version: 1, layers: [1, 2, 3].map((height) => ({ kind: 'level', height })) } });
  const edit = (change) => {
    const recipe = structuredClone(store.state.recipe);
    change(recipe);
    store.edit({ recipe });
    return selection.index;
  };
  selection.select(1);
  expect(edit((recipe) => (recipe.layers[1].height = 9))).toBe(1);
  expect(edit((recipe) => rearrangeLayers(recipe, [0, 2, 1]))).toBe(2);
  expect(edit((recipe) => rearrangeLayers(recipe, [1, 2]))).toBe(1);
  store.undo();
  expect([selection.index, selection.layer.height]).toEqual([2, 9]);
  expect(edit((recipe) => rearrangeLayers(recipe, [0, 1]))).toBeUndefined();
  selection.select(0);
  store.open({ recipe: presets.dunes });
  expect(selection.index).toBeUndefined();
});
