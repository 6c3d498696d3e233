// What a rule of `scatter` may say. src/field/scatter-rules.ts gives it its meaning.
import * as z from 'zod';
import { rounded } from '../format.js';
import { hinted, type Surroundings } from './hints.js';
import { limits } from './limits.js';
import { masks } from './masks.js';
import { color, length, ranged, seed } from './values.js';

export const modelNames = ['conifer', 'broadleaf', 'palm', 'boulder'] as const;

export type ModelName = (typeof modelNames)[number];

/** Each model's height in metres, its colour, and the names that suggest it. */
const USUAL: Record<ModelName, { size: number; color: string; names?: RegExp }> = {
  conifer: { size: 20, color: '#293c24', names: /conifer|pine|spruce|larch|cedar|cypress|juniper|\bfirs?\b/i },
  broadleaf: { size: 15, color: '#3c5228' },
  palm: { size: 13, color: '#46602c', names: /palm|coconut/i },
  boulder: { size: 2, color: '#6e6a63', names: /boulder|rock|stone|scree/i },
};

/** In spacings. It keeps the usual sizes from smothering a land whose units are not metres. */
const MOST_USUAL_SIZE = 2;

/** The keys that decide how an object is drawn, where the rule leaves them out. */
export function appearanceOf(rule: {
  name: string;
  spacing: number;
  model?: ModelName;
  size?: number;
  color?: string;
}): { model: ModelName; size: number; color: string } {
  const { model = modelNames.findLast((each) => USUAL[each].names?.test(rule.name)) ?? 'broadleaf' } = rule;
  const { size = Math.min(USUAL[model].size, MOST_USUAL_SIZE * rule.spacing), color = USUAL[model].color } = rule;
  return { model, size, color };
}

const factor = ranged(0.01, 100);

const rule = z.strictObject({
  name: hinted(
    z.string().min(1, { error: 'Give the objects a name, such as "pine".' }).max(limits.nameLength),
    'What these objects are called in an export. Their places follow it, unless they have a seed.',
  ),
  model: hinted(z.enum(modelNames).optional(), 'The shape that is drawn. With none, the name suggests one.'),
  spacing: hinted(length, 'The mean distance between them, where the mask lets all of them stand.'),
  size: hinted(length.optional(), "The model's height at a scale of 1.", {
    fallback: (keys: Parameters<typeof appearanceOf>[0]) => appearanceOf(keys).size,
  }),
  scale: hinted(
    z
      .tuple([factor, factor])
      .refine(([least, most]) => least <= most, { error: 'is out of order. Give [least, most].' })
      .default([0.7, 1.3]),
    'Each object takes a random scale between these.',
    { parts: ['least', 'most'], reach: () => 1 },
  ),
  color: hinted(color.optional(), 'The colour of the leaves, or of the rock.', {
    start: (keys: Parameters<typeof appearanceOf>[0]) => appearanceOf(keys).color,
  }),
  muted: hinted(z.boolean().optional(), 'Leaves these objects out, and keeps their settings.'),
  seed: hinted(seed.optional(), "The rule's own seed. With none, it follows the recipe's and the name."),
  mask: hinted(masks, 'Thins them out, or keeps them to places. The weights of a list multiply.'),
});

export type ScatterKeys = z.output<typeof rule>;

function checkNames(rules: readonly ScatterKeys[], context: z.RefinementCtx): void {
  rules.forEach(({ name }, index) => {
    const first = rules.findIndex((other) => other.name === name);
    const message = `is that of scatter[${first}] too. Give each rule its own.`;
    if (first < index) context.addIssue({ code: 'custom', path: [index, 'name'], message });
  });
}

function withAnother(rules: readonly ScatterKeys[], { width }: Surroundings): unknown[] {
  const names = [...modelNames, ...rules.map((_, index) => `trees ${index + 1}`)];
  const name = names.find((each) => rules.every((other) => other.name !== each));
  const spacing = rounded(Math.min(20, width / 50), 2);
  return [...rules, { name, spacing, mask: { slope: [0, 30], feather: 10 } }];
}

export const scatterSchema = hinted(
  z.array(rule).max(limits.scatterRules).superRefine(checkNames).optional(),
  'Trees and rocks, placed by rule. They change no height.',
  { noun: 'rule', grow: withAnother },
);
