// The models on the GPU. Each has a list for each level of detail, and then one for each that casts shadows.
import { RECORD_BYTES } from '../../gpu/bindings.js';
import { FOREST_LEVELS } from '../../gpu/constants.js';
import { bytesOf, offsetOf, pack, type Values } from '../../gpu/records.js';
import { parseColor } from '../../recipe/palettes.js';
import { modelNames, type ModelName } from '../../recipe/scatter.js';
import { models, sketchOf } from '../../scatter/models/registry.js';
import type { ModelDetail, Sketch, Vertex } from '../../scatter/models/sketch.js';

/** Cards cast no shadows. */
export const LISTS_PER_MODEL = 2 * FOREST_LEVELS - 1;

/** A batch repeats its model until it has about this many vertices. */
const BATCH_VERTICES = 2048;

export interface Meshes {
  readonly vertices: Uint16Array;
  readonly indices: Uint16Array;
  /** A ForestList for each list. */
  readonly lists: Uint32Array;
  /** What each list's ForestDraw starts as. */
  readonly draws: readonly Values[];
}

/** The bits of the nearest float16 towards 0, for a value well inside its range. */
function halfOf(value: number): number {
  const [bits] = new Uint32Array(Float32Array.of(value).buffer);
  return Math.abs(value) < 2 ** -14 ? 0 : ((bits >>> 16) & 0x8000) | (((bits & 0x7fffffff) >>> 13) - (112 << 10));
}

/** Its normals lean out from the middle, in the card's own plane. */
function cardOf(model: ModelName): Pick<Sketch, 'vertices' | 'indices'> {
  const { card, width, middle, tone } = models[model];
  const vertices = card.map(([x, y]): Vertex => ({
    position: [x, y, 0],
    normal: [(1.4 * x) / width, 0.6 * (y - middle), 0],
    tone: tone * (1 + 0.5 * (y - middle)),
  }));
  return { vertices, indices: card.slice(2).flatMap((_, index) => [0, index + 1, index + 2]) };
}

function makeMeshes(): Meshes {
  const [halves, indices]: number[][] = [[], []];
  const levels = modelNames.flatMap((model) => {
    const { bark, middle, width, card, leaves = 0 } = models[model];
    const heights = card.map(([, y]) => y);
    const own = Array.from({ length: FOREST_LEVELS }, (_, level) => {
      const mesh = level < FOREST_LEVELS - 1 ? sketchOf(model, level as ModelDetail) : cardOf(model);
      const vertices = mesh.vertices.length;
      const perBatch = Math.max(1, Math.floor(BATCH_VERTICES / vertices));
      const draw = { indices: perBatch * mesh.indices.length, firstIndex: indices.length, perBatch };
      const list = {
        ...{ vertices, perBatch, middle, leaves, firstVertex: halves.length / 8 },
        width: width / (Math.max(...heights) - Math.min(...heights)),
        bark: parseColor(bark).map((part) => part ** 2.2),
        leafy: model !== 'boulder',
        needles: model === 'conifer',
      };
      for (const { position, tone, normal, wood } of mesh.vertices)
        halves.push(...[...position, tone, ...normal, Number(wood ?? 0)].map(halfOf));
      for (let copy = 0; copy < perBatch; copy++)
        for (const index of mesh.indices) indices.push(copy * vertices + index);
      return { draw, list };
    });
    return [...own, ...own.slice(0, -1)];
  });
  const wordOf = (index: number, member: string): number =>
    (index * bytesOf('ForestDraw') + offsetOf('ForestDraw', member)) / 4;
  const lists = levels.map(({ list }, index) => ({
    ...list,
    countAt: wordOf(index, 'count'),
    startAt: wordOf(index, 'start'),
  }));
  return {
    vertices: Uint16Array.from(halves),
    // A buffer is written in whole words.
    indices: Uint16Array.from(indices.length % 2 ? [...indices, 0] : indices),
    lists: pack('ForestList', lists, RECORD_BYTES),
    draws: levels.map(({ draw }) => draw),
  };
}

let made: Meshes | undefined;

export function getMeshes(): Meshes {
  return (made ??= makeMeshes());
}
