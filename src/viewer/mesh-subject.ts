import type { Field } from '../field/field.js';
import type { Model } from '../io/mesh/model.js';
import type { Rings } from '../mesh/rings.js';
import { MeshScene } from '../render/mesh/scene.js';
import { dismiss } from './page.js';
import type { Subject } from './subject.js';
import { runTask } from './tasks.js';
import type { Refining } from './worker.js';

/** A mesh to show the recipe on. With no target edge, the adapter decides. */
export interface MeshChoice extends Partial<Refining> {
  readonly name: string;
  readonly model: Model;
}

const [SOFTWARE_FACES, HARDWARE_FACES] = [30_000, 800_000];

/** Only the last is kept, since the history may hold many choices and each result is large. */
let prepared: { choice: MeshChoice; refining: Refining; rings: Rings } | undefined;

/** How a choice is subdivided on screen, once it is there. */
export function refiningOf(choice: MeshChoice): Refining | undefined {
  return prepared?.choice === choice ? prepared.refining : undefined;
}

export function meshSubject(field: Field, choice: MeshChoice, loads: number): Subject {
  return {
    field,
    framing: `${loads} ${choice.name}`,
    async realise(gpu, old) {
      if (prepared?.choice !== choice) {
        const { model, targetEdge, onlyMissing } = choice;
        const faces = gpu.software ? SOFTWARE_FACES : HARDWARE_FACES;
        prepared = { choice, ...(await runTask('Subdividing', 'prepare', model, { targetEdge, onlyMissing }, faces)) };
      }
      dismiss('adapter');
      return old instanceof MeshScene && old.rings === prepared.rings
        ? old
        : MeshScene.create(gpu, prepared.rings, field);
    },
  };
}
