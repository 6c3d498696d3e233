import { expect, test } from 'vitest';
import { amplitudeBound, createField, presets, raycast, sampleSurface } from '../../src/index.js';
import { recipeOf } from '../support/recipes.js';

const field = createField(presets.alpine);
const bound = amplitudeBound(field);
const VAST = { size: 2 ** 20 + 1, extent: 2 ** 20 };

// To follow one of these rays over every cell would take a minute, and all of them would look like a hang.
test('a ray is followed only where the ground can reach', () => {
  for (let z = -5e5; z < -4e5; z += 1e4) {
    for (const side of [1, -1]) {
      expect(raycast(field, [-5e5, 1.001 * side * bound, z], [1, 0, 0.7], VAST)).toBeUndefined();
      expect(raycast(field, [-5e5, 0.999 * side * bound, z], [1, side, 0.7], VAST)).toBeUndefined();
    }
    const [x, y, hitZ] = raycast(field, [-4e5, 8e5, z], [1, -1, 0.7], VAST).point;
    expect(y).toBeCloseTo(sampleSurface(field, x, hitZ, VAST), 5);
  }
});

test.each([0, 7, -7])('a ray meets flat ground at its bound of %d, from either side and from afar', (offset) => {
  const flat = createField(recipeOf([{ kind: 'waves', waves: [], offset }]));
  for (const rise of [1e-3, 3, -3, 1e12]) {
    const upright = raycast(flat, [1.3, offset + rise, 2.1], [0, -rise, 0]);
    expect(upright.distance / Math.abs(rise)).toBeCloseTo(1, 9);
  }
  const { point } = raycast(flat, [-10, offset + 2, 1], [5, -1, 1]);
  expect(point).toEqual([0, offset, 3].map((each) => expect.closeTo(each, 9)));
});
