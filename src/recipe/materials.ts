// What the ground is made of. src/field/materials.ts gives the masks their meaning, and nothing here changes a height.
import * as z from 'zod';
import { rounded } from '../format.js';
import { hinted, reliefOf } from './hints.js';
import { limits } from './limits.js';
import { masks } from './masks.js';
import { surfaceOfColor, SURFACES, type Surface } from './surfaces.js';
import { color } from './values.js';

/** It becomes part of a file's name, on any system. */
const name = z
  .string()
  .max(64)
  .regex(/^[^\s"*./:<>?\\|]+( [^\s"*./:<>?\\|]+)*$/, {
    error: 'becomes part of a file\'s name. Give words with single spaces, and none of " * . / : < > ? \\ |.',
  })
  .refine((text) => !/\p{C}/u.test(text), { error: 'holds a character that cannot be printed. Remove it.' });

const material = z.strictObject({
  name: hinted(name, 'What its map of weights is called.'),
  color: hinted(color, 'Its colour.'),
  surface: hinted(
    z.enum(SURFACES).optional(),
    'What it looks like from near by. With none, its name or its colour says.',
  ),
  mask: hinted(masks, 'Where it covers the materials before it. The first lies under all, whatever its mask.'),
});

export type Material = z.output<typeof material>;

export function surfaceOf({ name, color, surface }: Material): Surface {
  return surface ?? SURFACES.find((each) => each === name.toLowerCase()) ?? surfaceOfColor(color);
}

/** Some file systems take names that differ only in case for one. */
function checkNames(materials: Material[], context: z.RefinementCtx): void {
  const names = materials.map((each) => each.name.toLowerCase());
  names.forEach((each, index) => {
    const first = names.indexOf(each);
    if (first === index) return;
    const message = `is also the name of materials[${first}], so their maps would be one file. Give each its own.`;
    context.addIssue({ code: 'custom', path: [index, 'name'], message });
  });
}

function freeName(materials: readonly Material[], number = materials.length + 1): string {
  const isTaken = materials.some((each) => each.name.toLowerCase() === `material${number}`);
  return isTaken ? freeName(materials, number + 1) : `material${number}`;
}

export const materialsSchema = hinted(
  z.array(material).max(limits.materials).superRefine(checkNames).optional(),
  'Paints the ground by rule, in the picture and in exported maps. With none, the palette does.',
  {
    start: (_, around) => {
      const [top, relief] = [around.heights()[1], reliefOf(around)];
      const height = [rounded(top - relief / 3), rounded(top + 10 * relief)];
      return [
        { name: 'grass', color: '#4f612f' },
        { name: 'snow', color: '#f0f3f8', mask: { height, feather: rounded(relief / 10) } },
        { name: 'rock', color: '#605d59', mask: { slope: [40, 90], feather: 8 } },
      ];
    },
    grow: (materials, around) => [
      ...materials,
      {
        name: freeName(materials),
        color: '#b8a070',
        mask: { radius: rounded(around.width / 8), center: around.center },
      },
    ],
  },
);
