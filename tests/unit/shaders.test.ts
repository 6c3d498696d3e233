import { expect, test } from 'vitest';
import { fieldFlags } from '../../src/gpu/field-flags.js';
import { bytesOf, pack } from '../../src/gpu/records.js';
import { shaderCode } from '../../src/gpu/shaders.js';
import { createField, presets } from '../../src/index.js';

test('a condition picks its branch', () => {
  const [adding, plain] = [true, false].map((adds) => shaderCode('grid/product', { adds }));
  expect(adding).toContain('ground += sums');
  expect(plain).not.toContain('ground += sums');
});

test('a flag that was not given is an error, not false', () => {
  expect(() => shaderCode('grid/product', { add: true })).toThrow('tests the flag adds');
});

test('a shader holds each file once, and only the kinds that its field has', () => {
  const functionsOf = (name) =>
    shaderCode('grid/pointwise', fieldFlags(createField(presets[name]), 'pointwise')).match(/(?<=^fn )\w+/gm);
  const [alpine, octaves] = [functionsOf('alpine'), functionsOf('octaves')];
  expect(new Set(alpine).size).toBe(alpine.length);
  const kinds = ['waveAt', 'octaveAt', 'discAt', 'curveOf', 'gradientCorners', 'perlin2002Corners'];
  expect(kinds.filter((name) => alpine.includes(name))).toEqual(['waveAt', 'octaveAt', 'curveOf', 'gradientCorners']);
  expect(kinds.filter((name) => octaves.includes(name))).toEqual(['octaveAt', 'perlin2002Corners']);
});

test("a struct is packed by its shader's layout, and a wrong member is an error", () => {
  // A mat4x4f, and then vec3fs that each align to 16 bytes, with `near` in the gap after the second.
  const floats = new Float32Array(pack('View', [{ topLeft: [1, 2, 3], near: 4, perPixelY: [5, 6, 7] }]).buffer);
  expect([bytesOf('View'), ...floats.slice(16)]).toEqual([112, 1, 2, 3, 0, 0, 0, 0, 4, 5, 6, 7, 0]);
  expect([...pack('Job', [{ term: 1 }, { count: -1 }])]).toEqual([1, 0, 0, 0, 0, 0, 0, 2 ** 32 - 1]);
  expect(() => pack('View', [{ far: 1 }])).toThrow('View has no member far');
  expect(() => pack('View', [{ topLeft: [1, 2, 3, 4] }])).toThrow('no member topLeft that holds');
});

// Firefox's compiler, naga, writes such a block before the loop's body for Direct3D and Metal, where the body's names
// do not exist yet. Vulkan is not affected, so no run on Linux would show it.
test('no shader has a continuing block', () => {
  const shaders = import.meta.glob('../../{shaders,examples}/**/*.wgsl', {
    query: '?raw',
    import: 'default',
    eager: true,
  });
  expect(Object.keys(shaders).length).toBeGreaterThan(50);
  expect(Object.keys(shaders).filter((path) => /\bcontinuing\s*\{/.test(shaders[path]))).toEqual([]);
});
