import { blaming } from '../../errors.js';
import type { FullMaterial, NamedFile, Placement, ReadContext } from './model.js';
import { readable } from './names.js';
import { forEachLine, toNumber, toNumbers, unquoted, withoutComment } from './words.js';

const NAMES_IMAGE = /^(map_\w+|bump|disp|decal|norm|refl)$/i;

/** An option of an image: one that takes a word, or else one that takes up to three numbers. */
const OPTION =
  /(-(?:blendu|blendv|cc|clamp|colorspace|imfchan|type)\s+\S+|-[a-z]+(?:\s+[-+]?[\d.]+(?:e[-+]?\d+)?(?=\s)){0,3})\s+/giy;

interface ImageStatement {
  /** Each as its words. */
  readonly options: string[][];
  readonly file: string;
}

/** What follows the keyword is any options, and then the file, whose name may hold spaces and a #. */
function parseImage(rest: string): ImageStatement {
  const matches = [...rest.matchAll(OPTION)];
  const file = rest.slice(matches.reduce((length, [whole]) => length + whole.length, 0));
  return {
    options: matches.map(([, option]) => option.split(/\s+/)),
    file: unquoted(file.replace(/(\.[a-z]{3,4}"?)\s+#.*$/i, '$1')),
  };
}

function placementOf(options: string[][]): Placement {
  const valuesOf = (flag: string): string[] => options.find(([each]) => each === flag)?.slice(1) ?? [];
  const [scaleU = 1, scaleV = 1] = valuesOf('-s').map(Number).filter(Number.isFinite);
  const [offsetU = 0, offsetV = 0] = valuesOf('-o').map(Number).filter(Number.isFinite);
  return { uvs: 'uv', matrix: [scaleU, 0, offsetU, 0, scaleV, offsetV], clamped: valuesOf('-clamp')[0] === 'on' };
}

/** A material's statements, before its images are looked for. */
interface Definition {
  readonly name: string;
  color?: number[];
  opacity?: number;
  transparency?: number;
  readonly others: { keyword: string; line: string }[];
}

function parseMtl(bytes: Uint8Array, context: ReadContext): Definition[] {
  const definitions: Definition[] = [];
  forEachLine(bytes, (all, line) => {
    const words = withoutComment(all, line);
    const [keyword, current] = [words[0].toLowerCase(), definitions.at(-1)];
    if (keyword === 'newmtl') definitions.push({ name: unquoted(all.slice(1).join(' ')), others: [] });
    else if (!current || keyword.startsWith('#')) return;
    else if (keyword === 'kd') {
      current.color = words.length === 2 ? Array<number>(3).fill(toNumber(words[1])) : toNumbers(words, 1, 3);
      if (current.color.some((value) => value > 2)) {
        current.color = current.color.map((value) => value / 255);
        context.warn('A Kd far above 1 is read as being out of 255.');
      }
    } else if (keyword === 'd') current.opacity = toNumber(words.at(-1));
    else if (keyword === 'tr') current.transparency = toNumber(words[1]);
    else current.others.push({ keyword: words[0], line });
  });
  return definitions;
}

async function toMaterial(definition: Definition, folder: string, context: ReadContext): Promise<FullMaterial> {
  const { name, transparency = 0, others } = definition;
  // Some exporters write "Tr 1" for what is opaque, and none means a material to be invisible.
  const { opacity = transparency < 1 ? 1 - transparency : 1 } = definition;
  let { color = [1, 1, 1] } = definition;
  let base: Partial<FullMaterial> = {};
  const mtl: { statement: string; image?: NamedFile }[] = [];
  const extras: string[] = [];
  for (const { keyword, line } of others) {
    const { options, file } = parseImage(line.slice(keyword.length).trimStart());
    if (!NAMES_IMAGE.test(keyword)) {
      mtl.push({ statement: readable(line) });
      extras.push(keyword);
      continue;
    }
    if (file === '') continue;
    const image = await context.companion(file, { folder });
    const isBase = keyword.toLowerCase() === 'map_kd' && !base.texture;
    // Maya writes a Kd of 0 where a texture gives the colour, although readers multiply the two.
    if (isBase && color.every((value) => value === 0)) {
      color = [1, 1, 1];
      context.warn('A black Kd would hide its texture, so it is read as white.');
    }
    if (!image) continue;
    // sRGB goes without saying for a base colour, and few readers know the option.
    const stated = options.filter((option) => !(isBase && /^-colorspace srgb$/i.test(option.join(' '))));
    const statement = [isBase ? 'map_Kd' : keyword, ...stated.flat()].join(' ');
    if (isBase) {
      base = { texture: image, textureStatement: statement, placement: placementOf(options) };
      extras.push(...stated.flatMap(([flag]) => (['-o', '-s', '-clamp'].includes(flag) ? [] : `map_Kd ${flag}`)));
    } else {
      mtl.push({ statement, image });
      extras.push(keyword);
    }
  }
  return { name, color: [...color, opacity], ...base, mtl, extras };
}

/** The names of the materials are as the file has them, which may not be text: see names.ts. */
export async function readMtl({ name, bytes }: NamedFile, context: ReadContext): Promise<FullMaterial[]> {
  const folder = name.replace(/[^/]*$/, '');
  const materials: FullMaterial[] = [];
  // One at a time, since a system limits how many files are open.
  for (const definition of blaming(name, () => parseMtl(bytes, context)))
    materials.push(await toMaterial(definition, folder, context));
  return materials;
}
