import { messageOf } from '../errors.js';
import type { Contents } from '../gpu/grid/gpu-grid.js';
import type { GridScene } from '../render/grid/scene.js';
import { describeComparison } from '../verify/compare.js';
import { verifyGrid } from '../verify/verify-grid.js';
import { dismiss, say } from './page.js';

/** Compares what is on screen with the reference, for the Verify button and the GPU-error view. */
export class Verifier {
  #running = new AbortController();
  #started: Contents | undefined;
  #finished: Contents | undefined;

  /** Reports on the scene's current contents, in place of any comparison that is under way. */
  async verify({ grid, surface }: GridScene): Promise<void> {
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    const contents = (this.#started = grid.contents);
    const errors = new Float32Array(grid.columns * grid.rows);
    const cancel = (): void => {
      this.#running.abort();
      dismiss('task');
    };
    const onProgress = (done: number): void => say('task', 'Verifying', { done, cancel });
    onProgress(0);
    try {
      say('task', describeComparison(await verifyGrid(grid, { errors, signal, onProgress })));
      if (grid.contents !== contents) return;
      surface.setErrors(errors);
      this.#finished = contents;
    } catch (error) {
      if (!signal.aborted) say('task', messageOf(error));
    }
  }

  /** Whether the scene holds the errors of its current contents. If not, this sets about getting them. */
  hasErrors(scene: GridScene): boolean {
    if (scene.grid.contents !== this.#started) void this.verify(scene);
    return scene.grid.contents === this.#finished;
  }
}
