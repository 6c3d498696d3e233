// Our side asks for heights and normals at scattered points in one call, and the peer is a loop over the point queries.
import { amplitudeBound, createField, presets, sampleHeight, sampleNormal, samplePoints } from 'terrawave';
import { requireNear } from './contest.js';

const COUNT = 20_000;

function contestOn(preset) {
  const field = createField(preset);
  const { extent } = field.recipe.grid;
  const points = Float64Array.from({ length: 2 * COUNT }, () => (Math.random() - 0.5) * extent);
  function peer() {
    const [heights, normals] = [new Float64Array(COUNT), new Float64Array(3 * COUNT)];
    for (let n = 0; n < COUNT; n++) {
      heights[n] = sampleHeight(field, points[2 * n], points[2 * n + 1]);
      normals.set(sampleNormal(field, points[2 * n], points[2 * n + 1]), 3 * n);
    }
    return { heights, normals };
  }
  function check(ours, theirs) {
    const tolerance = 1e-9 * amplitudeBound(field);
    ours.heights.forEach((height, n) => requireNear(`Height ${n}`, height, theirs.heights[n], tolerance));
    ours.normals.forEach((part, at) => requireNear(`Normal ${at}`, part, theirs.normals[at], 1e-9));
  }
  return { ours: () => samplePoints(field, points, { normals: true }), peer, check };
}

export const pointsAlpine = () => contestOn(presets.alpine);
export const pointsEroded = () => contestOn(presets.mountains);
export const pointsPlain = () => contestOn(presets.octaves);
