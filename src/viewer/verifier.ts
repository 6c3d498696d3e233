import { isAnimated, type Field } from '../field/field.js';
import type { Contents } from '../gpu/grid/gpu-grid.js';
import type { Pacing } from '../pacing.js';
import { ClipmapScene } from '../render/clipmap/scene.js';
import { GridScene } from '../render/grid/scene.js';
import type { Scene } from '../render/scene.js';
import { describeComparison, type Comparison } from '../verify/compare.js';
import { verifyClipmap } from '../verify/verify-clipmap.js';
import { verifyGrid } from '../verify/verify-grid.js';
import { presetOf } from './preset-match.js';
import { TERRAIN } from './state.js';
import type { Store } from './store.js';
import { Lane } from './tasks.js';

/** Whether the GPU holds heights of the scene's own field. While a stand-in shows, it does not. */
export function canVerify(scene: Scene): scene is GridScene | ClipmapScene {
  if (scene instanceof ClipmapScene) return scene.levels.time !== undefined;
  return scene instanceof GridScene && scene.grid.contents?.field === scene.field;
}

/** Names the land that a verdict is about. */
function titleOf(field: Field, part: string, time = 0): string {
  const name = presetOf(field.recipe) ?? `Your recipe with seed ${field.recipe.seed}`;
  return `${name}: ${part}${isAnimated(field) ? `, at time ${time} s` : ''}`;
}

/** Compares what is on screen with the reference, for the Verify button and the GPU-error view. */
export class Verifier {
  readonly #lane = new Lane('verify');
  #started: Contents | undefined;
  #finished: Contents | undefined;

  constructor(store: Store) {
    store.watch([...TERRAIN, 'moment'], () => {
      this.#lane.clear();
      this.#started = this.#finished;
    });
  }

  /** Reports on the scene's current contents, in place of any comparison that is under way. */
  verify(scene: GridScene | ClipmapScene): void {
    if (scene instanceof GridScene) return this.#verifyGrid(scene);
    const title = titleOf(scene.field, 'the ground around the eye', scene.levels.time);
    this.#report(title, (pacing) => verifyClipmap(scene, pacing));
  }

  /** Whether the scene holds the errors of its current contents. If not, this sets about getting them. */
  hasErrors(scene: GridScene): boolean {
    if (scene.grid.contents !== this.#started) this.#verifyGrid(scene);
    return scene.grid.contents === this.#finished;
  }

  #verifyGrid({ field, grid, surface }: GridScene): void {
    const contents = (this.#started = grid.contents);
    const errors = new Float32Array(grid.columns * grid.rows);
    this.#report(titleOf(field, `${grid.columns}×${grid.rows}`, contents?.time), async (pacing) => {
      const comparison = await verifyGrid(grid, { errors, ...pacing });
      if (grid.contents === contents) {
        surface.setErrors(errors);
        this.#finished = contents;
      }
      return comparison;
    });
  }

  #report(title: string, compare: (pacing: Pacing) => Promise<Comparison>): void {
    void this.#lane.run(async (task) => {
      const onProgress = (done: number): void => task.progress('Verifying', done);
      onProgress(0);
      task.result(describeComparison(await compare({ signal: task.signal, onProgress })), { title });
    });
  }
}
