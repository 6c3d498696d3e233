// What users' scripts, recipes and links rely on. A release may add to these lists, and may change nothing in them.
// The files in saved/ were written when their keys were new. Never write them again.
import { readFileSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { createProgram } from '../../src/cli/program.js';
import { amplitudeBound, createField, generateGrid, sampleHeight, scatter } from '../../src/index.js';
import { bake, readMesh, readRecipe } from '../../src/io.js';
import { layerKinds } from '../../src/recipe/layers/registry.js';
import { recipeSchema } from '../../src/recipe/schema.js';
import { readAddress } from '../../src/viewer/address.js';
import { resultOf, useFolder } from '../support/cli.js';
import { largestDifference } from '../support/data.js';
import { RASTERS } from '../support/rasters.js';

const saved = (name) => readFileSync(new URL(`saved/${name}`, import.meta.url));
const words = (text) => text.trim().split(/\s+/).sort();

/** A flag or key, with its choices and its default: `name(a|b)=a`. */
const signature = (name, choices, usual) =>
  `${name}${choices ? `(${choices.join('|')})` : ''}${usual === undefined ? '' : `=${usual}`}`;

test("every command's arguments and flags", () => {
  const scale = '--source-extent --source-range --encoding(terrain-rgb|terrarium)';
  const maps = `${scale} --beyond(fade|extend|mirror|repeat) --amplify --allow-folder`;
  const grid = `--seed --size --extent --center ${maps}`;
  const moment = '--time --json';
  const backend = '--backend(cpu|gpu)=cpu';
  const relief = `--wavelengths --amplitudes --noise(value|gradient|perlin2002|value256|cellular) --recipe --nyquist --fade
    --target-edge --levels --max-faces --only-missing --repair --keep-flat --keep-material --keep-faces
    --rubble --round --ponds --pond-method(neck|noise|slope) --boulders --boulder-sizes --craters --crater-sizes`;
  const commands = createProgram().commands.map((command) => [
    command.name(),
    [
      ...command.registeredArguments.map((each) => (each.required ? `<${each.name()}>` : `[${each.name()}]`)),
      ...command.options.map(({ short, long, argChoices, defaultValue }) =>
        signature(short ? `${short},${long}` : long, argChoices, defaultValue),
      ),
    ].sort(),
  ]);
  expect(Object.fromEntries(commands)).toEqual({
    view: words(`[recipe] ${grid} --mode(orbit|fly) --port`),
    bake: words(`<recipe> -o,--output ${grid} ${moment} ${backend} --for(unity|unreal|godot|blender)
      --map(height|normal|slope|hillshade|flow|sediment|water|color|weights|splat|curvature|occlusion)=height --detail --range --tiles --no-shared-edges --seeds --shard --resume
      --threads --set --recenter --true-range --max-error --max-triangles --meshopt --up(y|z) --solid --print-size
      --exaggeration --base`),
    render: words(`<recipe|mesh> -o,--output ${grid} ${moment} ${relief} --width=1280 --height=720 --camera --bare
      --view(lit|wireframe|normal|slope|color|before|gate|geometry)`),
    scatter: words(`<recipe> -o,--output ${grid} ${moment} --recenter`),
    verify: words(`[recipe] ${grid} ${moment}`),
    bench: words(`[recipe] --size --rounds --effects --flight --json ${maps}`),
    spectrum: words(`[recipe] ${grid} ${moment} ${backend}`),
    info: words(`<heightmap|mesh> --json ${scale}`),
    displace: words(`<mesh> -o,--output --seed ${moment} ${backend} ${relief} --recenter`),
  });
});

/** The paths to the values in a JSON Schema. A kind of layer stands in place of the layer's index. */
function keysOf(schema, path = '') {
  const branches = schema.anyOf ?? schema.oneOf;
  if (branches) return branches.flatMap((branch) => keysOf(branch, path));
  if (schema.type === 'array' && schema.items && !schema.prefixItems) return keysOf(schema.items, path);
  if (!schema.properties) return [signature(path, schema.enum, schema.default)];
  const { kind, ...properties } = schema.properties;
  const start = kind ? `${kind.const}:` : path && `${path}.`;
  return Object.entries(properties).flatMap(([key, inner]) => keysOf(inner, start + key));
}

test('every recipe key', () => {
  const noise = 'noise(value|gradient|perlin2002|value256|cellular)';
  const mask = `mask.${noise}=value mask.wavelength mask.radius mask.center mask.range=0,1 mask.threshold mask.softness mask.seed
    mask.polygon mask.source mask.extent mask.height mask.slope mask.curvature mask.flow mask.sediment mask.water
    mask.length mask.feather mask.invert`;
  const bare = `name blend(add|replace|min|max|multiply) muted variant seed ${mask}`;
  const warp = `warp.${noise}=gradient warp.wavelength warp.amplitude warp.octaves=1 warp.seed`;
  const anyLayer = `${bare} ${warp} offset rotation stretch`;
  const ofNoise = `${noise}=value speed=0 shape(smooth|ridged|billowed) damping`;
  const under = (start, keys) => words(keys).map((key) => start + key);
  expect([...new Set(keysOf(z.toJSONSchema(recipeSchema, { io: 'input' })))].sort()).toEqual(
    [
      ...words(`$schema version seed=0 timeScale=1 period grid.size grid.extent=1023 grid.center=0,0
        gate gate.nyquist=2 gate.fade=1 curve.points curve.terraces.step curve.terraces.strength=1`),
      ...under(
        'waves:',
        `${anyLayer} waves.amplitude waves.frequency waves.phase=0 waves.speed=0 waves.muted count
          wavelengthScale=1 amplitudeScale=1 sharpness lean`,
      ),
      ...under('fbm:', `${anyLayer} ${ofNoise} wavelength amplitude octaves lacunarity=2 gain=0.5`),
      ...under('spectrum:', `${anyLayer} ${ofNoise} wavelengths amplitudes`),
      ...under('level:', `${bare} ${warp} height`),
      ...under('curve:', `${bare} points terraces.step terraces.strength=1`),
      ...under(
        'stamp:',
        `${anyLayer} shape(hill|mesa|volcano|crater) source center=0,0 radius height spacing variation`,
      ),
      ...under('path:', `${bare} ${warp} points width falloff descend offset`),
      ...under(
        'heightmap:',
        `${bare} source encoding(terrain-rgb|terrarium) extent range center
          beyond(fade|extend|mirror|repeat) falloff amplify offset rotation`,
      ),
      ...under('erosion:', `${bare} model strength sediment talus hardness rivers roughness cell seaLevel reshape`),
      ...under('craters:', `${anyLayer} sizes density=0.5 exponent=2 depth=0.2 rim=0.25`),
      ...under(
        'body.',
        `round ponds.fraction=0.15 ponds.method(neck|noise|slope)=noise ponds.wavelength ponds.calm=0.9 ponds.shore
          boulders.count=5000 boulders.sizes boulders.exponent=2.2 boulders.burial=0.3,0.6`,
      ),
      ...under('materials.', `name color surface(plain|grass|rock|scree|sand|snow) ${mask}`),
      ...under(
        'scatter.',
        `name model(conifer|broadleaf|palm|boulder) spacing size scale=0.7,1.3 color muted seed ${mask}`,
      ),
      ...under(
        'look.',
        `palette(ice|alpine|tropical|sand|sandstone|sea|regolith|grey) palette.stops.at palette.stops.color
          palette.cliff=#6b645c palette.cliffSlope=90 palette.darkening=0 palette.mottle=0 palette.strata=0 palette.gloss=0
          dust sky(studio|day|space|black)=studio sunAzimuth=240 sunElevation=30 haze=0.1 clouds=0 shadows=true occlusion=true texture bare
          water.level=0 water.color=#0b4a66 water.endless=false camera.azimuth=145 camera.elevation=29 camera.zoom=1
          camera.target`,
      ),
    ].sort(),
  );
});

/** The moment of every saved height. */
const time = 2.5;

describe('saved recipes and links', () => {
  const scenes = ['scenes.json', 'shaped-scenes.json', 'preset-scenes.json', 'dressed-scenes.json'].flatMap((name) =>
    JSON.parse(saved(name)),
  );

  test('cover every kind of layer', () => {
    const kinds = new Set(scenes.flatMap(({ recipe }) => recipe?.layers.map(({ kind }) => kind) ?? []));
    expect(kinds).toEqual(new Set(Object.keys(layerKinds)));
  });

  test.each(scenes)('give their heights: $name', ({ recipe, link, heights }) => {
    const linked = readAddress(new URL(link, 'http://localhost/')).recipe;
    if (recipe) expect(readRecipe(Buffer.from(JSON.stringify(recipe)))).toEqual(linked);
    const field = createField(linked, { rasters: RASTERS });
    const { size, extent, center } = linked.grid;
    const [columns, rows = columns] = [size].flat();
    const spacing = extent / (columns - 1);
    for (const [column, row, height] of heights) {
      const [x, z] = [center[0] + spacing * (column - (columns - 1) / 2), center[1] + spacing * (row - (rows - 1) / 2)];
      const [computed] = generateGrid(field, { time, window: { column, row, columns: 1, rows: 1 } }).heights;
      expect(Math.abs(sampleHeight(field, x, z, { time }) - height)).toBeLessThan(1e-11 * amplitudeBound(field));
      expect(Math.abs(computed - height)).toBeLessThan(1e-5 * amplitudeBound(field));
    }
  });
});

describe('a saved recipe keeps', () => {
  const { recipe, objects, weights, body } = JSON.parse(saved('dressing.json'));

  test('its objects', () => {
    const found = scatter(createField(recipe)).map(({ name, count, positions, rotations, scales }) => [
      ...[name, count, ...positions.subarray(0, 6), rotations[0], scales[0]],
    ]);
    expect(found).toEqual(
      objects.map((row) => row.map((each) => (typeof each === 'number' ? expect.closeTo(each, 4) : each))),
    );
  });

  test("its materials' weights", async () => {
    const { files } = await bake(createField(recipe), 'splat.png', { map: 'splat', size: 5 });
    expect(largestDifference(PNG.sync.read(Buffer.from(files[0].bytes)).data, weights)).toBeLessThanOrEqual(1);
  });

  const inFolder = useFolder();
  test('its rounding, ponds and boulders on a mesh', async () => {
    writeFileSync(inFolder('body.json'), JSON.stringify(body.recipe));
    await resultOf('displace', 'asteroid', '--recipe', inFolder('body.json'), ...body.flags, '-o', inFolder('a.stl'));
    const { positions, indices } = await readMesh(readFileSync(inFolder('a.stl')), 'a.stl');
    expect(indices.length / 3).toBe(body.triangles);
    for (const [corner, ...place] of body.corners)
      expect(largestDifference(positions.slice(3 * indices[corner], 3 * indices[corner] + 3), place)).toBeLessThan(
        1e-6,
      );
  });
});

test('a saved sidecar decodes its tile, and its recipe gives both again', async () => {
  const sidecar = JSON.parse(saved('hills_x1_y0.r16.json'));
  const { size, spacing, range, corner } = sidecar;
  const levelsOf = (bytes) => Array.from(new Uint16Array(new Uint8Array(bytes).buffer));
  const levels = levelsOf(saved('hills_x1_y0.r16'));
  const field = createField(readRecipe(saved('hills_x1_y0.r16.json')));
  const expected = levels.map((_, at) =>
    sampleHeight(field, corner[0] + spacing * (at % size[0]), corner[1] + spacing * Math.floor(at / size[0]), { time }),
  );
  const step = (range[1] - range[0]) / 65535;
  expect(
    largestDifference(
      levels.map((level) => range[0] + level * step),
      expected,
    ),
  ).toBeLessThan(0.51 * step);

  const [, , tile, again] = (await bake(field, 'hills.r16', { time, tiles: [2, 1] })).files;
  expect([tile.name, JSON.parse(Buffer.from(again.bytes))]).toEqual(['hills_x1_y0.r16', sidecar]);
  // A height may round to either side of a step.
  expect(largestDifference(levelsOf(tile.bytes), levels)).toBeLessThanOrEqual(1);
});
