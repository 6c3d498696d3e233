import { MeshScene } from '../render/mesh/scene.js';
import type { Subdivided } from './mesh-work.js';
import { dismiss } from './messages.js';
import type { Terrain } from './state.js';
import { lackingIn } from './subdivision.js';
import type { Subject } from './subject.js';

export function meshSubject(terrain: Terrain, subdivided: Subdivided): Subject {
  const { rings, vertices, skinNote } = subdivided;
  const lacking = lackingIn(subdivided, terrain.field);
  const tooFine = lacking && `Too fine for this mesh, so shaded but lacking in the download: ${lacking.wavelengths}`;
  return {
    terrain,
    field: terrain.field,
    vertices,
    note: [skinNote, tooFine].filter(Boolean).join(' ') || undefined,
    async realise(gpu, old) {
      dismiss('adapter');
      return old instanceof MeshScene && old.rings === rings
        ? old
        : MeshScene.create(gpu, rings, terrain.field, subdivided);
    },
  };
}
