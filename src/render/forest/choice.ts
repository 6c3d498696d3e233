// What the pass that chooses a frame's objects is told. See shaders/render/forest/choose.wgsl.
import { vec3d } from 'wgpu-matrix';
import { MOST_STANDS } from '../../gpu/constants.js';
import { offsetOf, pack } from '../../gpu/records.js';
import { parseColor } from '../../recipe/palettes.js';
import { modelNames } from '../../recipe/scatter.js';
import type { Forest } from '../../scatter/forest/forest.js';
import { boxOf } from '../../scatter/forest/grower.js';
import { reachesOf } from '../../scatter/forest/species.js';
import { axesOf, halfPicture, moved } from '../camera.js';
import { frustumOf } from '../frustum.js';
import type { Painter } from '../scene.js';
import { getMeshes, LISTS_PER_MODEL } from './meshes.js';
import type { ForestStore } from './store.js';
import type { Viewing } from './uniform.js';

/** In an object's heights: how far outside the view one may stand and still show, or cast a shadow into it. */
const MARGIN = 7;

export interface Choice {
  readonly words: Uint32Array;
  readonly draws: Uint32Array;
  readonly stands: number;
  /** In those stands: in all, in the fullest, and of each model. */
  readonly objects: number;
  readonly most: number;
  readonly counts: readonly number[];
}

/** The inward normals of the sides of the rows that are drawn. */
function sidesOf({ camera, width, height, stripe }: Pick<Painter, 'camera' | 'width' | 'height' | 'stripe'>): number[] {
  const { right, up, forward } = axesOf(camera);
  const [halfWidth, halfHeight] = halfPicture(camera, width / height);
  return (
    [
      [right, 1, halfWidth],
      [right, -1, halfWidth],
      [up, 1, -stripe[0] * halfHeight],
      [up, -1, stripe[1] * halfHeight],
    ] as const
  ).flatMap(([axis, sign, lean]) => [...vec3d.normalize([...moved(moved([0, 0, 0], axis, sign), forward, lean)]), 0]);
}

/** `bound` is the largest |height| of the ground. */
export function choiceOf(
  forest: Forest,
  store: ForestStore,
  painter: Pick<Painter, 'camera' | 'width' | 'height' | 'stripe'>,
  { pixel, look }: Viewing,
  bound: number,
): Choice {
  const [x, y, z] = painter.camera.eye;
  const mayShow = frustumOf(painter.camera, painter.width / painter.height);
  const reaches = forest.species.map((each) => reachesOf(each, pixel));
  const seen = Array.from(forest.stands.values(), (stand) => {
    const [west, north, east, south] = boxOf(stand, forest.species);
    const { size, scale } = forest.species[stand.rule];
    const [margin, reach] = [MARGIN * size * scale[1], reaches[stand.rule][3]];
    const distance = Math.hypot(Math.max(0, west - x, x - east), Math.max(0, north - z, z - south));
    const low = [west - x - margin, Math.max(-bound - y, -reach) - margin, north - z - margin] as const;
    const high = [east - x + margin, Math.min(bound - y, reach) + margin, south - z + margin] as const;
    return { ...stand, corner: [west - x, north - z], distance, shows: distance < reach && mayShow(low, high) };
  })
    .filter(({ shows, words }) => shows && words.length > 0)
    // Near objects are then listed first, and hide the rest before those are drawn.
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MOST_STANDS);

  const counts = modelNames.map(() => 0);
  let objects = 0;
  const stands = seen.map(({ corner, rule, words }) => {
    const count = words.length / 2;
    counts[modelNames.indexOf(forest.species[rule].model)] += count;
    return { corner, rule, count, firstStored: store.firstOf(words), firstPlaced: (objects += count) - count };
  });
  const species = forest.species.map(({ color, model, size, scale, side }, rule) => ({
    color: parseColor(color),
    firstList: LISTS_PER_MODEL * modelNames.indexOf(model),
    reaches: reaches[rule],
    heights: scale.map((each) => each * size),
    side,
    variety: model === 'boulder' ? 0.5 : 1,
  }));

  const words = pack('ForestChoice', [{ sides: sidesOf(painter), sea: (look.water?.level ?? -1e30) - y }]);
  words.set(pack('ForestSpecies', species), offsetOf('ForestChoice', 'species') / 4);
  words.set(pack('ForestStand', stands), offsetOf('ForestChoice', 'stands') / 4);
  let start = 0;
  const draws = getMeshes().draws.map((draw, list) => {
    const room = counts[Math.floor(list / LISTS_PER_MODEL)];
    return { ...draw, start: (start += room) - room };
  });
  const most = Math.max(0, ...stands.map(({ count }) => count));
  return { words, draws: pack('ForestDraw', draws), stands: stands.length, objects, most, counts };
}
