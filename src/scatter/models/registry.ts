import { saturate, toLinear } from '../../cpu/colors.js';
import type { ScatterRule } from '../../field/scatter-rules.js';
import { parseColor } from '../../recipe/palettes.js';
import type { ModelName } from '../../recipe/scatter.js';
import { boulder } from './boulder.js';
import { broadleaf } from './broadleaf.js';
import { conifer } from './conifer.js';
import { palm } from './palm.js';
import { Sketch, type ModelDetail, type ModelKind } from './sketch.js';

export const models: Record<ModelName, ModelKind> = { conifer, broadleaf, palm, boulder };

export function sketchOf(model: ModelName, detail: ModelDetail): Sketch {
  const sketch = new Sketch();
  models[model].draw(sketch, detail);
  return sketch;
}

/** A model at its rule's size, in linear colours. */
export function paintedModel(
  { model, size, color }: Pick<ScatterRule, 'model' | 'size' | 'color'>,
  detail: ModelDetail,
): Record<'positions' | 'normals' | 'colors' | 'indices', number[]> {
  const { vertices, indices } = sketchOf(model, detail);
  const [own, bark] = [color, models[model].bark].map((each) => parseColor(each).map(toLinear));
  return {
    positions: vertices.flatMap(({ position }) => position.map((part) => part * size)),
    normals: vertices.flatMap(({ normal }) => normal),
    colors: vertices.flatMap(({ wood, tone }) => (wood ? bark : own).map((part) => saturate(part * tone))),
    indices,
  };
}
