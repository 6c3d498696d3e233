import { expect, test } from 'vitest';
import { shaderCode } from '../../src/gpu/shaders.js';

test('a condition picks its branch, and each file is included once', () => {
  const [masked, plain] = [true, false].map((flag) => shaderCode('grid/product', { masked: flag, wide: false }));
  expect(masked).toContain('sums[at] +=');
  expect(plain).not.toContain('sums[at] +=');
  expect(shaderCode('grid/weights', {}).match(/struct Steps/g)).toHaveLength(1);
});

test('a flag that was not given is an error, not false', () => {
  expect(() => shaderCode('grid/product', { maskd: true, wide: false })).toThrow('tests the flag masked');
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
