/** A longer copy. */
export function grown<Values extends Int32Array | Float64Array>(values: Values, length: number): Values {
  const copy = new (values.constructor as new (length: number) => Values)(length);
  copy.set(values);
  return copy;
}

/** Whole numbers from 0 up, the one with the highest priority first. It is a binary heap that knows where each lies. */
export class Queue {
  size = 0;
  #items = new Int32Array(64);
  #priorities = new Float64Array(64);
  /** Of each item, counted from 1. It is 0 for one that is not here. */
  #places = new Int32Array(64);

  get first(): number {
    return this.#items[0];
  }

  get highest(): number {
    return this.#priorities[0];
  }

  /** Adds an item, or moves it. */
  set(item: number, priority: number): void {
    if (item >= this.#places.length) this.#places = grown(this.#places, 2 * item);
    if (this.size === this.#items.length) {
      this.#items = grown(this.#items, 2 * this.size);
      this.#priorities = grown(this.#priorities, 2 * this.size);
    }
    this.#settle((this.#places[item] || ++this.size) - 1, item, priority);
  }

  remove(item: number): void {
    if (item >= this.#places.length || this.#places[item] === 0) return;
    const place = this.#places[item] - 1;
    this.#places[item] = 0;
    if (place < --this.size) this.#settle(place, this.#items[this.size], this.#priorities[this.size]);
  }

  #put(place: number, item: number, priority: number): void {
    this.#items[place] = item;
    this.#priorities[place] = priority;
    this.#places[item] = place + 1;
  }

  /** Puts an item in a free place, or as far above or below it as its priority takes it. */
  #settle(place: number, item: number, priority: number): void {
    const items = this.#items;
    const priorities = this.#priorities;
    while (place > 0 && priorities[(place - 1) >> 1] < priority) {
      const parent = (place - 1) >> 1;
      this.#put(place, items[parent], priorities[parent]);
      place = parent;
    }
    for (let child = 2 * place + 1; child < this.size; child = 2 * place + 1) {
      if (child + 1 < this.size && priorities[child + 1] > priorities[child]) child++;
      if (priorities[child] <= priority) break;
      this.#put(place, items[child], priorities[child]);
      place = child;
    }
    this.#put(place, item, priority);
  }
}
