// Packs the structs that shaders bind. The build reads their layouts from the shaders, so none is stated twice.
import layouts from 'virtual:shader-layouts';

type Layout = NonNullable<(typeof layouts)[string]>;

/** By member. A list may be shorter than its member, and a negative integer wraps. */
export type Values = Readonly<Record<string, number | boolean | ArrayLike<number>>>;

function layoutOf(struct: string): Layout {
  const layout = layouts[struct];
  if (!layout) throw new Error(`No shader binds a struct ${struct}.`);
  return layout;
}

export function bytesOf(struct: string): number {
  return 4 * layoutOf(struct).length;
}

/** In bytes. */
export function offsetOf(struct: string, name: string): number {
  const member = layoutOf(struct).members[name];
  if (!member) throw new Error(`${struct} has no member ${name}.`);
  return 4 * member[0];
}

/** An array of one struct, on the CPU. */
export class Records {
  readonly words: Uint32Array;
  readonly #floats: Float32Array;
  readonly #struct: string;
  readonly #members: Layout['members'];
  readonly #stride: number;

  /** `stride` is in bytes. */
  constructor(struct: string, count = 1, stride = bytesOf(struct)) {
    this.#struct = struct;
    this.#members = layoutOf(struct).members;
    this.#stride = stride / 4;
    this.words = new Uint32Array(count * this.#stride);
    this.#floats = new Float32Array(this.words.buffer);
  }

  /** Changes the given members of one record. */
  set(values: Values, index = 0): this {
    for (const name in values) {
      const value = values[name];
      const member = this.#members[name];
      if (!member || (typeof value === 'object' && value.length > member[1]))
        throw new Error(`${this.#struct} has no member ${name} that holds this value.`);
      const array = member[2] ? this.#floats : this.words;
      if (typeof value === 'object') array.set(value, index * this.#stride + member[0]);
      else array[index * this.#stride + member[0]] = Number(value);
    }
    return this;
  }

  /** One member of one record, such as what a shader has counted. */
  get(name: string, index = 0): number {
    const member = this.#members[name];
    if (!member) throw new Error(`${this.#struct} has no member ${name}.`);
    return (member[2] ? this.#floats : this.words)[index * this.#stride + member[0]];
  }
}

/** The words of some records, ready to upload. */
export function pack(struct: string, list: readonly Values[], stride?: number): Uint32Array {
  const records = new Records(struct, list.length, stride);
  list.forEach((values, index) => records.set(values, index));
  return records.words;
}
