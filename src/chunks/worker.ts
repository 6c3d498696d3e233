import { InputError, messageOf } from '../errors.js';
import { createField, type Field } from '../field/field.js';
import { Maker, type Made, type ChunkOrder } from './maker.js';
import type { Settings } from './options.js';

/** The first message. Every later one is an order. */
export interface Opening extends Pick<Field, 'recipe' | 'rasters'> {
  readonly settings: Settings;
}

export type Reply = { readonly made: Made } | { readonly failure: string; readonly isInput: boolean };

function buffersOf(made: Made): ArrayBufferLike[] {
  const arrays = Array.isArray(made)
    ? made.flatMap(({ heights, normals, colors, weights }) => [heights, normals, colors, ...weights])
    : [made];
  return arrays.map(({ buffer }) => buffer);
}

let opening: Opening;
let maker: Maker | undefined;

addEventListener('message', ({ data }: MessageEvent<Opening | ChunkOrder>) => {
  if ('recipe' in data) return void (opening = data);
  try {
    maker ??= new Maker(createField(opening.recipe, opening), opening.settings);
    const made = maker.make(data);
    postMessage({ made } satisfies Reply, { transfer: buffersOf(made) });
  } catch (error) {
    postMessage({ failure: messageOf(error), isInput: error instanceof InputError } satisfies Reply);
  }
});
