// What each thread of a bake's pool runs.
import { Tinypool } from 'tinypool';
import { InputError } from '../errors.js';
import { createField, type Field } from '../field/field.js';
import { fulfil, type Fulfilled, type Order } from '../io/bake/orders.js';
import type { RecipeInput } from '../recipe/schema.js';
import type { Rasters } from '../sources/raster/raster.js';

export interface Question {
  /** As JSON, which is cheap to send and to compare. */
  readonly recipe: string;
  readonly time: number;
  readonly order: Order;
}

/** An error loses its class between threads, so an `InputError` comes back as its message. */
export type Answer = { finished: Fulfilled } | { refusal: string };

const rasters = Tinypool.workerData as Rasters;

let last: { recipe: string; field: Field } | undefined;

export default async function answer({ recipe, time, order }: Question): Promise<unknown> {
  try {
    if (last?.recipe !== recipe) last = { recipe, field: createField(JSON.parse(recipe) as RecipeInput, { rasters }) };
    const finished = await fulfil({ field: last.field, time, pace: () => Promise.resolve() }, order);
    const buffers = Object.values(finished).flatMap((value) => (ArrayBuffer.isView(value) ? [value.buffer] : []));
    // Its arrays change hands, and are not copied.
    return Tinypool.move({
      [Tinypool.transferableSymbol]: buffers,
      [Tinypool.valueSymbol]: { finished } satisfies Answer,
    } as never);
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message } satisfies Answer;
    throw error;
  }
}
