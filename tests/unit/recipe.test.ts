import { describe, expect, test } from 'vitest';
import { createField, InputError, presets } from '../../src/index.js';
import { readRecipe, writeRecipe } from '../../src/io.js';
import { readAddress, writeAddress } from '../../src/viewer/address.js';
import { EVERYTHING, fbm, recipeOf } from '../support/recipes.js';

test('defaults are filled in, and the input is left alone', () => {
  const input = {
    version: 1,
    layers: [{ kind: 'fbm', wavelength: 9, amplitude: 1, octaves: 2, mask: { wavelength: 5 } }],
  };
  const before = structuredClone(input);
  expect(createField(input).recipe).toEqual({
    version: 1,
    seed: 0,
    timeScale: 1,
    grid: { size: 1024, extent: 1023, center: [0, 0] },
    gate: { nyquist: 2, fade: 1 },
    layers: [
      {
        ...input.layers[0],
        noise: 'value',
        lacunarity: 2,
        gain: 0.5,
        speed: 0,
        mask: { noise: 'value', wavelength: 5, range: [0, 1] },
      },
    ],
  });
  expect(input).toEqual(before);
});

test.each([
  [null, 'the recipe is null. Give an object'],
  [{ layers: [] }, 'version is missing. This release reads "version": 1'],
  [{ version: 2, layers: [] }, 'version is 2. This release reads'],
  [recipeOf([], { seed: -1 }), 'seed is -1. Give a number of at least 0.'],
  [recipeOf([], { seed: 2 ** 53 }), 'seed is 9007199254740992. Give a number of at most 9007199254740991.'],
  [recipeOf([], { gate: true }), 'gate is true. Give { "nyquist": 2, "fade": 1 }, or false'],
  [recipeOf([], { gate: { fade: -1 } }), 'gate.fade is -1.'],
  [recipeOf([], { gate: { nyqist: 2 } }), 'gate has an unknown key "nyqist". Did you mean "nyquist"?'],
  [recipeOf([], { grid: { size: '64' } }), 'grid.size is "64". Give a count of vertices'],
  [recipeOf([], { grid: { center: [1, 2, 3] } }), 'grid.center has 3 entries. Give exactly 2.'],
  [recipeOf([{ kind: 'fmb' }]), 'layers[0].kind is "fmb". Did you mean "fbm"?'],
  [
    recipeOf([{ kind: 'glacier' }]),
    'layers[0].kind is "glacier". Use one of: waves, fbm, spectrum, heightmap, level, stamp, path, curve, erosion, craters.',
  ],
  [recipeOf([{ knid: 'fbm' }]), 'the key "knid" is unknown. Did you mean "kind"?'],
  [recipeOf([{ kind: 'foo' }]), 'layers[0].kind is "foo". Use one of: '],
  [recipeOf([], { gain: 1 }), 'unknown key "gain". Use one of: '],
  [recipeOf([], { name: 'hills' }), 'unknown key "name". Use one of: '],
  [recipeOf([], { time_scale: 1 }), 'Did you mean "timeScale"?'],
  [recipeOf([], { sede: 1 }), 'unknown key "sede". Did you mean "seed"?'],
  [
    recipeOf([], { look: { palette: { stop: [] } } }),
    /^look.palette has an unknown key "stop". Did you mean "stops"\?$/,
  ],
  [recipeOf([], { version: 2, erosion: {} }), /^version is 2\..*a newer terrawave\.$/],
  [recipeOf([], { timeScale: '1,5' }), 'timeScale is "1,5". It has a decimal comma.'],
  [recipeOf([], { timeScale: '1.5' }), 'timeScale is "1.5". Write the number without quotes.'],
  [recipeOf([fbm('gradiant')]), 'layers[0].noise is "gradiant". Did you mean "gradient"?'],
  [
    recipeOf([fbm('value', { wavelength: undefined, wavelenght: 3 })]),
    'layers[0] has an unknown key "wavelenght". Did you mean "wavelength"?',
  ],
  [recipeOf([fbm('value', { wavelength: 0 })]), 'layers[0].wavelength is 0. Give a number above 0.'],
  [recipeOf([fbm('value', { amplitude: NaN })]), 'layers[0].amplitude is NaN. Give a finite number.'],
  [recipeOf([fbm('value', { amplitude: 1e39 })]), 'Give a number of at most 1e12.'],
  [recipeOf([fbm('value', { octaves: 33 })]), 'layers[0].octaves is 33. Give a number of at most 32.'],
  [recipeOf([fbm('value', { octaves: 32, gain: 9 })]), 'Lower an amplitude or a gain.'],
  [recipeOf([{ kind: 'waves' }]), 'layers[0] needs exactly one of "waves" and "count".'],
  [recipeOf(Array(5).fill({ kind: 'waves', count: 256 })), 'layers hold 1280 waves and octaves.'],
  [recipeOf(Array(501).fill(fbm('value'))), 'layers has 501 entries. Give at most 500.'],
  [
    recipeOf([fbm('value'), { kind: 'spectrum', wavelengths: [4, 2], amplitudes: [1] }]),
    'layers[1].amplitudes has 1 values but wavelengths has 2. Give one amplitude per wavelength.',
  ],
])('refusal %# names the path and the mend', (recipe, message) => {
  expect(() => createField(recipe)).toThrow(InputError);
  expect(() => createField(recipe)).toThrow(message);
});

describe('a recipe file', () => {
  const { recipe } = createField(EVERYTHING);
  const text = Buffer.from(writeRecipe(recipe)).toString();

  test.each([
    ['as written', Buffer.from(text)],
    ['with a BOM, CRLF and tabs', Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`)],
    ['with no spaces', Buffer.from(JSON.stringify(recipe))],
    ['in UTF-16 LE', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['in UTF-16 BE', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
    ['with comments and trailing commas', Buffer.from(`// hills\n${text.replace(/\]\n\}/, '], /* end */ }')}`)],
  ])('reads the same %s', (_, bytes) => expect(readRecipe(bytes)).toEqual(recipe));

  test.each([
    ['', 'the file is empty'],
    [text.slice(0, 200), 'ends too early'],
    ['{ "version": 1,\n "timeScale": 0,5 }', 'line 2, column 17: a number has a decimal comma'],
    ['{ "wavelengths": [60,5, 30,5] }', 'line 1, column 18: this list may have decimal commas'],
    ['{ "__proto__": { "version": 1, "layers": [] } }', 'the key "__proto__" is unknown'],
    ['{ "sidecar": 2, "recipe": {} }', 'sidecar is 2. This release reads'],
    [Buffer.from(text, 'utf16le'), 'UTF-16 with no byte-order mark'],
    ['{ "seed": 1, "seed": 2 }', 'the key "seed" is given twice'],
    ['{ “version”: 1 }', 'straight double quotes'],
    ['['.repeat(100_000), 'nest over 16 deep'],
    [' '.repeat(2 ** 21), 'a recipe at most 1048576'],
  ])('refusal %# names the cause', (content, message) =>
    expect(() => readRecipe(Buffer.from(content))).toThrow(message),
  );
});

describe('a link', () => {
  const base = new URL('http://localhost/viewer/?other=1');

  test('holds a whole recipe', () => {
    const selection = { recipe: createField(EVERYTHING).recipe, sizeGiven: false, flying: true };
    expect(readAddress(writeAddress(base, selection))).toEqual(selection);
  });

  test('names an unchanged preset, with its size and centre', () => {
    const selection = readAddress(new URL('?preset=octaves&size=64x32&center=5,-6', base));
    expect(selection.recipe.layers).toEqual(createField(presets.octaves).recipe.layers);
    expect(selection).toMatchObject({ sizeGiven: true, recipe: { grid: { size: [64, 32], center: [5, -6] } } });
    expect(decodeURIComponent(writeAddress(base, selection).href)).toBe(
      `${base}&preset=octaves&size=64x32&center=5,-6`,
    );
  });

  test.each([
    ['', 'mountains'],
    ['?mode=fly', 'alpine'],
    ['?time=3', 'alpine'],
  ])('"%s" names no preset, and opens %s', (tail, name) =>
    expect(readAddress(new URL(`http://localhost/${tail}`)).recipe).toEqual(
      readAddress(new URL(`?preset=${name}`, base)).recipe,
    ),
  );

  test.each([
    ['?preset=octave', 'This link: There is no preset "octave". Did you mean "octaves"?'],
    ['?preset=constructor', 'There is no preset'],
    ['?size=big', 'size is "big"'],
    ['?center=1', 'center is "1"'],
    ['#recipe=***', 'damaged'],
  ])('%s is refused', (tail, message) => expect(() => readAddress(new URL(tail, base))).toThrow(message));
});
