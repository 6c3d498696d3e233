import { masksOf } from './masks.js';
import type { Recipe } from './schema.js';

/** A file that a recipe reads. */
export interface SourceUse {
  readonly source: string;
  readonly encoding?: 'terrain-rgb' | 'terrarium';
  /** Where the recipe names it, as in `layers[2].source`. */
  readonly path: string;
}

/** Those of the layers that are not muted, and of their masks. One file may be listed several times. */
export function sourcesOf({ layers }: Pick<Recipe, 'layers'>): SourceUse[] {
  return layers.flatMap((layer, index) => {
    if (layer.muted) return [];
    const own = 'source' in layer ? layer.source : undefined;
    const encoding = layer.kind === 'heightmap' ? layer.encoding : undefined;
    return [
      ...(own ? [{ source: own, ...(encoding && { encoding }), path: `layers[${index}].source` }] : []),
      ...masksOf(layer).flatMap(({ keys: { source }, path }) =>
        source ? [{ source, path: `layers[${index}].${path}.source` }] : [],
      ),
    ];
  });
}
