import { masksOf } from './masks.js';
import type { Recipe } from './schema.js';

/** A file that a recipe reads. */
export interface SourceUse {
  readonly source: string;
  readonly encoding?: 'terrain-rgb' | 'terrarium';
  /** Where the recipe names it, as in `layers[2].source`. */
  readonly path: string;
}

function imagesOf(owner: Parameters<typeof masksOf>[0], within: string): SourceUse[] {
  return masksOf(owner).flatMap(({ keys: { source }, path }) =>
    source ? [{ source, path: `${within}.${path}.source` }] : [],
  );
}

/** Those of the layers that are not muted, and of all masks. One file may be listed several times. */
export function sourcesOf({
  layers,
  materials = [],
  scatter = [],
}: Pick<Recipe, 'layers' | 'materials' | 'scatter'>): SourceUse[] {
  const ofLayers = layers.flatMap((layer, index) => {
    if (layer.muted) return [];
    const own = 'source' in layer ? layer.source : undefined;
    const encoding = layer.kind === 'heightmap' ? layer.encoding : undefined;
    return [
      ...(own ? [{ source: own, ...(encoding && { encoding }), path: `layers[${index}].source` }] : []),
      ...imagesOf(layer, `layers[${index}]`),
    ];
  });
  const ofScatter = scatter.flatMap((rule, index) => (rule.muted ? [] : imagesOf(rule, `scatter[${index}]`)));
  return [
    ...ofLayers,
    ...materials.flatMap((material, index) => imagesOf(material, `materials[${index}]`)),
    ...ofScatter,
  ];
}
