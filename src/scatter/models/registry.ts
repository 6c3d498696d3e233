import type { ModelName } from '../../recipe/scatter.js';
import { boulder } from './boulder.js';
import { broadleaf } from './broadleaf.js';
import { conifer } from './conifer.js';
import { palm } from './palm.js';
import { Sketch, type Detail, type ModelKind } from './sketch.js';

export const models: Record<ModelName, ModelKind> = { conifer, broadleaf, palm, boulder };

export function sketchOf(model: ModelName, detail: Detail): Sketch {
  const sketch = new Sketch();
  models[model].draw(sketch, detail);
  return sketch;
}
