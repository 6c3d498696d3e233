// What a field's shaders must hold. It follows the kinds that the field has, and not their numbers or the gate, so a
// slider compiles nothing.
import { allTerms, layersOf, type Formula } from '../field/formula.js';
import { isSeparable } from '../field/plan.js';
import { latticeNoises } from '../noise/registry.js';
import { constant } from '../sources/constant.js';
import type { Source, Term } from '../sources/source.js';
import type { Flags } from './shaders.js';

/** The ways in which a shader can call a source, and the sources that have each: see shaders/field/source.wgsl. */
const USES = {
  pointwise: () => true,
  tabled: ({ kind }) => kind.tabled,
  table: ({ needsTable }) => needsTable,
  factors: ({ kind }) => kind.separable,
  weights: ({ kind }) => kind.separable,
} satisfies Record<string, (source: Source) => boolean | undefined>;

type Use = keyof typeof USES;

/** A slider can give any layer an offset, so every shader allows for one. */
const OFFSET: Term = { source: constant, amplitude: 1, band: Infinity };

function distinct<T extends string>(names: readonly (T | undefined)[]): T[] {
  return [...new Set(names)].filter((name) => name !== undefined).sort();
}

function kindsOf(terms: readonly Term[], use: Use): string[] {
  return distinct(terms.map(({ source }) => (USES[use](source) ? source.kind.name : undefined)));
}

export function operatorFlags({ stages }: Formula): Flags {
  const operations = stages.flatMap((stage) => [stage, ...stage.overlays]).map(({ operation }) => operation);
  const operator = distinct(operations.map((operation) => operation?.operator.kind));
  return { operator, operators: operator.length > 0, space: false };
}

/** For a height field, placed by index. */
export function fieldFlags(formula: Formula, use: Use): Flags {
  const terms = [OFFSET, ...layersOf(formula).flatMap(allTerms)];
  // Those two passes hash nothing.
  const noise = use === 'tabled' || use === 'weights' ? [] : distinct(terms.map(({ source }) => source.noise));
  return {
    ...Object.fromEntries(Object.keys(USES).map((each) => [each, each === use])),
    ...(use === 'pointwise' && operatorFlags(formula)),
    source: kindsOf(terms, use),
    unplaced: kindsOf(
      terms.filter(({ source }) => !source.kind.placed),
      use,
    ),
    noise,
    sloped: noise.some((name) => latticeNoises[name].sloped),
    wraps: terms.some(({ source }) => source.wraps),
    overlays: use === 'pointwise' && formula.stages.some(({ overlays }) => overlays.length > 0),
    pyramids: use === 'pointwise' && terms.some(({ source }) => source.pyramid),
    indexed: true,
    space: false,
    shading: false,
    fine: false,
  };
}

/** With the kinds that the tabled pass may find in warps and sums, and in masks. */
export function tabledFlags(formula: Formula): Flags {
  // A slider can rotate or damp a lattice, which takes it out of the separable sums.
  const layers = layersOf(formula).filter(
    (layer) => !isSeparable(layer) || layer.terms.some(({ source }) => source.needsTable),
  );
  return {
    ...fieldFlags(formula, 'tabled'),
    summed: kindsOf([OFFSET, ...layers.flatMap(({ warp = [], terms }) => [...warp, ...terms])], 'tabled'),
    masking: kindsOf(
      layers.flatMap(({ mask }) => mask?.term ?? []),
      'tabled',
    ),
  };
}

/** The formula without its overlays, for the pass that adds the sums. It then compiles none of their sources. */
export function sumsOf({ stages }: Formula): Formula {
  return { stages: stages.map((stage) => ({ ...stage, overlays: [] })) };
}
