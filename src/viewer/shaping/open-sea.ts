import type { Layer } from '../../recipe/layers/registry.js';
import type { RecipeInput } from '../../recipe/schema.js';

/** A place to start: a shelf in the sea, with a rough floor that gives whatever rises from it a natural coast. */
export const openSea = {
  version: 1,
  grid: { size: 1024, extent: 5000 },
  layers: [
    {
      kind: 'fbm',
      name: 'sea floor',
      noise: 'gradient',
      wavelength: 900,
      amplitude: 60,
      octaves: 9,
      offset: -80,
      // It falls away around a shelf, so that the grid's border does not show through the water.
      mask: { radius: 2150, softness: 0.16, range: [5, 1] },
    },
  ],
  look: {
    palette: 'tropical',
    sky: 'day',
    sunAzimuth: 250,
    sunElevation: 30,
    haze: 0.1,
    clouds: 0.4,
    water: { color: '#063c66', endless: true },
    camera: { azimuth: 180, elevation: 38, zoom: 1.9, target: [0, 0, 0] },
  },
} satisfies RecipeInput;

/** Whether nothing has been added to it yet. */
export function isOpenSea(layers: readonly Layer[]): boolean {
  return layers.length === 1 && layers[0].name === openSea.layers[0].name;
}
