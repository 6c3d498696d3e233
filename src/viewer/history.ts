const MOST_STEPS = 200;

/** The steps before and after the present one, which its owner holds and hands in when it leaves it. */
export class History<Step> {
  #past: Step[] = [];
  #future: Step[] = [];
  #open = false;

  /** Whether the next change will share the last one's step. */
  get open(): boolean {
    return this.#open;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Changes that are not `final` share a step with the next, so that one drag of a slider is one step. */
  record(left: Step, final: boolean): void {
    if (!this.#open) this.#past = [...this.#past, left].slice(-MOST_STEPS);
    this.#future = [];
    this.#open = !final;
  }

  /** Makes the next change a step of its own. */
  close(): void {
    this.#open = false;
  }

  /** Moves by this many steps, back if negative, and gives the one that it reaches. */
  move(by: number, left: Step): Step | undefined {
    const steps = [...this.#past, left, ...this.#future];
    const to = this.#past.length + by;
    if (!(to in steps)) return undefined;
    [this.#past, this.#future, this.#open] = [steps.slice(0, to), steps.slice(to + 1), false];
    return steps[to];
  }

  /** The latest past step that matches, or else the first future one, and how far it is to move there. */
  find(matches: (step: Step) => boolean): { step: Step; by: number } | undefined {
    const back = this.#past.findLastIndex(matches);
    if (back >= 0) return { step: this.#past[back], by: back - this.#past.length };
    const ahead = this.#future.findIndex(matches);
    return ahead >= 0 ? { step: this.#future[ahead], by: ahead + 1 } : undefined;
  }
}
