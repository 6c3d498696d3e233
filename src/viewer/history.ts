const MOST_STEPS = 200;

/** Undo and redo over immutable states. */
export class History<State> {
  #states: State[];
  #at = 0;
  #open = false;

  constructor(first: State) {
    this.#states = [first];
  }

  get current(): State {
    return this.#states[this.#at];
  }

  /** A state that is not `final` is replaced by the next, so that one drag of a slider is one step. */
  push(state: State, final: boolean): void {
    const kept = this.#states.slice(0, this.#open ? this.#at : this.#at + 1);
    this.#states = [...kept, state].slice(-MOST_STEPS);
    this.#at = this.#states.length - 1;
    this.#open = !final;
  }

  /** Moves back (−1) or forward (1), and says whether there was a state to move to. */
  step(direction: -1 | 1): boolean {
    if (!(this.#at + direction in this.#states)) return false;
    this.#at += direction;
    this.#open = false;
    return true;
  }
}
