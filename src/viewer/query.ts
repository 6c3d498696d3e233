// Single parameters of a URL's query.
import { InputError } from '../errors.js';
import { limits } from '../recipe/limits.js';
import { parseNumber } from '../recipe/overrides.js';
import { show } from '../recipe/validate.js';

/** One of some words, or undefined where the parameter is absent. */
export function readChoice<Choice extends string>(
  query: URLSearchParams,
  name: string,
  choices: readonly Choice[],
): Choice | undefined {
  const text = query.get(name);
  const choice = choices.find((each) => each === text);
  if (text === null || choice) return choice;
  const offer = choices.length === 2 ? choices.join(' or ') : `one of ${choices.join(', ')}`;
  throw new InputError(`${name} is ${show(text)}. Use ${offer}.`);
}

/** On for 1 or no value, off for 0, and undefined where the parameter is absent. */
export function readSwitch(query: URLSearchParams, name: string): boolean | undefined {
  if (query.get(name) === '') return true;
  const choice = readChoice(query, name, ['1', '0']);
  return choice && choice === '1';
}

/** `form` names the three numbers, and `example` gives some. */
export function readTriple(name: string, text: string, form: string, example: string): [number, number, number] {
  const parts = text.split(',').map((part) => parseNumber(name, part));
  if (parts.length === 3 && parts.every((part) => Math.abs(part) <= limits.largest))
    return [parts[0], parts[1], parts[2]];
  throw new InputError(
    `${name} is ${show(text)}. Give ${form} within ±${limits.largest.toExponential()}, such as ${example}.`,
  );
}

/** `base` with these parameters in place of any earlier ones. One with no text is left out, and a list is repeated. */
export function withParameters(
  base: URL,
  parameters: Record<string, string | readonly string[] | false | undefined>,
): URL {
  const url = new URL(base);
  for (const [name, value] of Object.entries(parameters)) {
    if (value && typeof value === 'string') url.searchParams.set(name, value);
    else url.searchParams.delete(name);
    if (typeof value === 'object') for (const each of value) url.searchParams.append(name, each);
  }
  // Commas need no escape, and people read these.
  url.search = url.search.replaceAll('%2C', ',');
  return url;
}
