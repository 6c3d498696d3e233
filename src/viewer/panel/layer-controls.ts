import type { FolderApi } from 'tweakpane';
import { layerKinds, layerSchema } from '../../recipe/layers/registry.js';
import { drawWaves } from '../../recipe/layers/waves.js';
import type { Recipe } from '../../recipe/schema.js';
import { layerSeed, maskSeed, warpSeed } from '../../recipe/seeds.js';
import { addControls, type Starter } from './schema-controls.js';
import { addSpectrum } from './spectrum-controls.js';
import { addButtons, type Form } from './widgets.js';

/** Rearranges the layers. One whose place changes has its seed written out, so that it keeps its shape. */
function rearrangeLayers(recipe: Recipe, order: number[]): void {
  recipe.layers = order.map((from, to) => ({
    ...recipe.layers[from],
    ...(from !== to && { seed: layerSeed(recipe, from) }),
  }));
}

function starterFor(recipe: Recipe, index: number): Starter {
  const layer = recipe.layers[index];
  const seed = layerSeed(recipe, index);
  const last = layer.kind === 'waves' ? layer.waves?.at(-1) : undefined;
  const starters: Record<string, unknown> = {
    seed,
    mask: { noise: 'gradient', wavelength: recipe.grid.extent / 3, range: [0, 1] },
    'mask.seed': layer.mask?.radius ? undefined : maskSeed(seed),
    'mask.center': layer.mask?.radius && recipe.grid.center,
    'mask.threshold': 0,
    'mask.softness': 0.25,
    warp: { wavelength: recipe.grid.extent / 4, amplitude: recipe.grid.extent / 30 },
    'warp.seed': warpSeed(seed),
    // Half as tall, shorter, and turned by about 53°.
    'waves.wave': last
      ? {
          ...last,
          amplitude: last.amplitude / 2,
          frequency: [
            0.9 * last.frequency[0] - 1.2 * last.frequency[1],
            1.2 * last.frequency[0] + 0.9 * last.frequency[1],
          ],
        }
      : drawWaves(1, seed)[0],
  };
  return (key) => starters[key];
}

function addLayer(parent: FolderApi, form: Form, recipe: Recipe, index: number): void {
  const layer = recipe.layers[index];
  const order = recipe.layers.map((_, each) => each);
  const folder = form.folder(parent, `${index + 1}. ${layer.kind}`, index === 0);
  if (layer.muted) folder.title = `${folder.title} (muted)`;

  if (layer.kind === 'spectrum') addSpectrum(folder, form, layer);
  const schema = layerSchema.options.find(({ shape }) => shape.kind.value === layer.kind);
  if (schema) addControls(folder, form, schema, layer, starterFor(recipe, index));
  const { mask } = layer;
  if (mask) {
    const swap = (): object => Object.assign(mask, { radius: mask.wavelength, wavelength: mask.radius });
    addButtons(folder, { [mask.radius ? 'Mask with noise' : 'Mask with a disc']: () => form.edit(swap) });
  }
  if (layer.kind === 'waves' && layer.count !== undefined) {
    const list = (): object =>
      Object.assign(layer, { waves: drawWaves(layer.count ?? 0, layerSeed(recipe, index)), count: undefined });
    addButtons(folder, { 'Edit each wave': () => form.edit(list) });
  }
  addButtons(folder, {
    ...(index > 0 && {
      'Move up': () => form.edit(() => rearrangeLayers(recipe, order.toSpliced(index - 1, 2, index, index - 1))),
    }),
    'Remove layer': () => form.edit(() => rearrangeLayers(recipe, order.toSpliced(index, 1))),
  });
}

export function addLayers(folder: FolderApi, form: Form, recipe: Recipe): void {
  recipe.layers.forEach((_, index) => addLayer(folder, form, recipe, index));
  const adders = Object.entries(layerKinds).map(([name, kind]): [string, () => void] => [
    `+ ${name}`,
    () => form.edit(() => recipe.layers.push(kind.starter(recipe.grid.extent))),
  ]);
  addButtons(folder, Object.fromEntries(adders));
}
