import { distance } from 'fastest-levenshtein';
import * as z from 'zod';
import { InputError } from '../errors.js';

type Issue = z.core.$ZodRawIssue;

const MOST_REPORTED = 5;

const TYPE_NAMES: Record<string, string> = {
  int: 'a whole number',
  number: 'a finite number',
  boolean: 'true or false',
  string: 'text in quotes',
  array: 'a list in [ ]',
  tuple: 'a list in [ ]',
  object: 'an object in { }',
};

/** A value as a message shows it: short, whatever came. */
export function show(value: unknown): string {
  if (value === undefined) return 'missing';
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === 'number' || typeof value === 'boolean' || value === null) return String(value);
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

/** The edits that turn one word into the other, where swapping two neighbouring letters may count as one. */
function editsBetween(given: string, choice: string): number {
  const swaps = Array.from(given.slice(1), (next, at) => given.slice(0, at) + next + given[at] + given.slice(at + 2));
  return Math.min(distance(given, choice), ...swaps.map((swapped) => 1 + distance(swapped, choice)));
}

/** The choice that `given` may be a misspelling of: one slip in three to seven letters, and one for every four beyond. */
function nearestOf(given: unknown, choices: readonly string[]): string | undefined {
  if (typeof given !== 'string' || given.length >= 40) return undefined;
  return choices
    .map((choice) => ({ choice, edits: editsBetween(given.toLowerCase(), choice.toLowerCase()) }))
    .filter(
      ({ choice, edits }) =>
        edits <= Math.floor(Math.max(given.length, choice.length) / 4) || (edits === 1 && choice.length === 3),
    )
    .sort((a, b) => a.edits - b.edits)
    .at(0)?.choice;
}

/** Tells how to mend a name that is not among `choices`. */
export function suggest(given: unknown, choices: readonly string[]): string {
  const nearest = nearestOf(given, choices);
  return nearest ? `Did you mean "${nearest}"?` : `Use one of: ${choices.join(', ')}.`;
}

/** How to mend text that stands where a number belongs, if it is nearly one. */
export function mendForNumber(text: string): string | undefined {
  if (/^\s*[-+]?\d+,\d+\s*$/.test(text)) return 'It has a decimal comma. Write it with a point, as in 0.5.';
  return text.trim() !== '' && Number.isFinite(Number(text)) ? 'Write the number without quotes.' : undefined;
}

function describeLimit(issue: Issue, limit: number | bigint, relation: string): string {
  const bound = String(limit).replace(/0{9,}$/, (zeros) => `e${zeros.length}`);
  if (!Array.isArray(issue.input)) return `is ${show(issue.input)}. Give a number ${relation} ${bound}.`;
  return `has ${issue.input.length} entries. Give ${issue.inst instanceof z.ZodTuple ? 'exactly' : relation.replace('of ', '')} ${bound}.`;
}

/** The cause and the mend, to follow the path in a sentence. */
function describe(issue: Issue): string | undefined {
  switch (issue.code) {
    case 'invalid_type': {
      const { input, expected } = issue;
      const mend = expected === 'number' && typeof input === 'string' ? mendForNumber(input) : undefined;
      return `is ${show(input)}. ${mend ?? `Give ${TYPE_NAMES[expected] ?? expected}.`}`;
    }
    case 'too_small':
      return describeLimit(issue, issue.minimum, issue.inclusive === false ? 'above' : 'of at least');
    case 'too_big':
      return describeLimit(issue, issue.maximum, issue.inclusive === false ? 'below' : 'of at most');
    case 'invalid_value':
      return `is ${show(issue.input)}. ${suggest(issue.input, issue.values.map(String))}`;
    case 'unrecognized_keys': {
      const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      return `has an unknown key ${show(issue.keys[0])}. ${suggest(issue.keys[0], known)}`;
    }
    case 'invalid_union': {
      if (!(issue.inst instanceof z.ZodDiscriminatedUnion)) return undefined;
      const key = issue.inst.def.discriminator;
      const entries = issue.input as Record<string, unknown>;
      const given = entries[key];
      const misspelt = given === undefined && Object.keys(entries).find((each) => nearestOf(each, [key]));
      if (misspelt) return `is missing, and the key ${show(misspelt)} is unknown. Did you mean "${key}"?`;
      return `is ${show(given)}. ${suggest(given, [...issue.inst._zod.propValues[key]].map(String))}`;
    }
    default:
      return undefined;
  }
}

/** A misspelt key also leaves the right one missing, and the spelling is the better news. */
function worthTelling(issues: z.core.$ZodIssue[]): z.core.$ZodIssue[] {
  const misspelt = issues.filter((issue) => issue.code === 'unrecognized_keys');
  return (misspelt.length > 0 ? misspelt : issues)
    .slice(0, MOST_REPORTED)
    .filter((issue, index, all) => index === 0 || issue.path.join() !== all[index - 1].path.join());
}

/** One sentence a problem. In a union, the branch of the right type knows best what is wrong. */
function sentences(issue: z.core.$ZodIssue, parent: PropertyKey[], whole: string): string[] {
  const path = [...parent, ...issue.path];
  if (issue.code === 'invalid_union') {
    const mistyped = ({ code, path }: z.core.$ZodIssue): boolean =>
      path.length === 0 && (code === 'invalid_type' || code === 'invalid_value');
    const fitting = issue.errors.find((branch) => !branch.some(mistyped));
    if (fitting) return worthTelling(fitting).flatMap((inner) => sentences(inner, path, whole));
  }
  // A schema's own message gives only the mend, as a sentence.
  const text = /^[A-Z]/.test(issue.message) ? `is ${show(issue.input)}. ${issue.message}` : issue.message;
  return [`${z.core.toDotPath(path) || whole} ${text}`];
}

/** Parses `input`, or throws an InputError that gives each problem's path, cause and mend. `whole` names the root. */
export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown, whole: string): z.output<Schema> {
  const result = schema.safeParse(input, { error: describe, reportInput: true });
  if (result.success) return result.data;
  const issues = worthTelling(result.error.issues);
  throw new InputError(issues.flatMap((issue) => sentences(issue, [], whole)).join('\n'));
}

/** A check cheap enough for every frame and every point query. */
export function requireFinite(name: string, value: unknown): void {
  if (!Number.isFinite(value)) throw new InputError(`${name} is ${show(value)}. Give a finite number.`);
}
