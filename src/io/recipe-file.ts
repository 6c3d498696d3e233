import { InputError } from '../errors.js';
import { createDraft } from '../field/drafts.js';
import { limits } from '../recipe/limits.js';
import type { RecipeJson } from '../recipe/parts.js';
import { parseRecipe, type Recipe, type RecipeInput } from '../recipe/schema.js';
import { sourcesOf } from '../recipe/sources.js';
import { show } from '../recipe/validate.js';
import { asBytes, decodeText, type Bytes } from './bytes.js';
import { parseJson, writeJson } from './json.js';

export function requireRecipeSize(bytes: number): void {
  if (bytes > limits.recipeBytes) {
    throw new InputError(
      `it holds ${bytes} bytes, and a recipe at most ${limits.recipeBytes}. Check that it is a recipe.`,
    );
  }
}

/** What depends on a recipe's sources is left for `createField` to check, once it has them. */
function checkRecipe(input: unknown): Recipe {
  const recipe = parseRecipe(input);
  return sourcesOf(recipe).length > 0 ? recipe : createDraft(recipe).recipe;
}

/** Reads and checks a recipe file, or a sidecar's recipe. It may be UTF-8 or UTF-16, and may hold comments and trailing commas. */
export function readRecipe(file: Bytes): Recipe {
  const bytes = asBytes(file);
  requireRecipeSize(bytes.length);
  const text = decodeText(bytes);
  if (text.trim() === '') throw new InputError('the file is empty. A recipe starts { "version": 1, "layers": [ … ] }.');
  const content = parseJson(text, 'recipe') as { sidecar?: number; recipe?: unknown } | null;
  const sidecar = content?.sidecar;
  if (sidecar !== undefined && sidecar !== 1)
    throw new InputError(
      `sidecar is ${show(sidecar)}. This release reads "sidecar": 1; a higher one needs a newer terrawave.`,
    );
  if (sidecar && content?.recipe === undefined)
    throw new InputError('it is a sidecar with no recipe. Open the height map that it describes.');
  return checkRecipe(sidecar ? content?.recipe : content);
}

/** Writes a recipe as it is given, once it has been checked. */
export function writeRecipe<Version extends number>(recipe: RecipeJson<Version>): Uint8Array<ArrayBuffer>;
export function writeRecipe(recipe: RecipeInput): Uint8Array<ArrayBuffer>;
export function writeRecipe(recipe: object): Uint8Array<ArrayBuffer> {
  checkRecipe(recipe);
  return writeJson(recipe);
}
