import { InputError } from '../errors.js';
import { kindOfMask, masksOf, type MaskKind } from '../recipe/masks.js';
import type { Recipe } from '../recipe/schema.js';

const ON_THE_GROUND = ['heightmap', 'stamp', 'path', 'erosion'];
const MESH_MASKS: readonly MaskKind[] = ['wavelength', 'radius', 'height'];

/** Refuses the parts of a recipe that need level ground with a north, which a mesh does not have. */
export function requireMeshable({ layers, period }: Recipe): void {
  if (period !== undefined)
    throw new InputError('period repeats the land along x and z, which means nothing on a mesh. Remove it.');
  for (const [index, layer] of layers.entries()) {
    if (layer.muted) continue;
    if (ON_THE_GROUND.includes(layer.kind)) {
      throw new InputError(
        `layers[${index}] has the kind "${layer.kind}", which lies on the ground and cannot displace a mesh. Mute or remove it.`,
      );
    }
    const found = masksOf(layer).find(({ keys }) => !MESH_MASKS.includes(kindOfMask(keys)));
    if (found) {
      throw new InputError(
        `layers[${index}].${found.path} masks by "${kindOfMask(found.keys)}", which needs ground and not a mesh. ` +
          'Mask by "wavelength", "radius" or "height".',
      );
    }
  }
}
