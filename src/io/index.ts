// The `terrawave/io` entry point: bytes in, bytes out.
export { readRecipe, writeRecipe } from './recipe-file.js';
