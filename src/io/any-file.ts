// A file that is no mesh by its name is read as a recipe, whatever it is called. One that is plainly neither is told so.
import { createScanner } from 'jsonc-parser';
import { InputError } from '../errors.js';
import { limits } from '../recipe/limits.js';
import type { Recipe } from '../recipe/schema.js';
import { decodeText } from './bytes.js';
import { heightmapInputs } from './heightmap/formats.js';
import { meshInputs } from './mesh/formats.js';
import { extensionOf } from './mesh/names.js';
import { readRecipe, requireRecipeSize } from './recipe-file.js';

/** Under these names a file is meant as a recipe, so what is wrong with it as one is the better news. */
const RECIPE_EXTENSIONS = ['', 'json', 'jsonc', 'json5', 'txt'];

function refuseOtherFormat(name: string): void {
  const extension = extensionOf(name);
  if (RECIPE_EXTENSIONS.includes(extension)) return;
  throw new InputError(
    `.${extension} is not a supported format. The supported ones are .json for a recipe, and .${meshInputs.join(', .')} for a mesh. A height map is a .${heightmapInputs.join(', .')}.`,
  );
}

export function requireSizeOfRecipeFile(name: string, bytes: number): void {
  if (bytes > limits.recipeBytes) refuseOtherFormat(name);
  requireRecipeSize(bytes);
}

export function readRecipeFile(name: string, bytes: Uint8Array): Recipe {
  const text = decodeText(bytes);
  const pastComments = createScanner(text, true);
  pastComments.scan();
  if (text[pastComments.getTokenOffset()] !== '{') refuseOtherFormat(name);
  return readRecipe(bytes);
}
