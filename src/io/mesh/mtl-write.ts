import { rounded } from '../../format.js';
import { encodeText } from '../bytes.js';
import type { FullMaterial, NamedFile } from './model.js';
import { copyName, plainName } from './names.js';

/** A name for each that is one word, and its own. The codes of bytes, such as %FC, stay as they are. */
function distinctNames(materials: readonly FullMaterial[]): string[] {
  const taken = new Set(['']);
  return materials.map(({ name }, index) => {
    let plain = name.split('%').map(plainName).join('%');
    while (taken.has(plain)) plain = `${plain || 'material'}_${index}`;
    taken.add(plain);
    return plain;
  });
}

/** The MTL file and its images, all named after `stem`, and the name that each material has there. */
export function writeMtl(materials: readonly FullMaterial[], stem: string): { files: NamedFile[]; names: string[] } {
  const images = new Map<Uint8Array, NamedFile>();
  const nameOf = ({ name, bytes }: NamedFile): string => {
    const image = images.get(bytes) ?? { name: copyName(`${stem}_${images.size}`, name), bytes };
    images.set(bytes, image);
    return image.name;
  };
  const names = distinctNames(materials);
  const lines = materials.flatMap(({ color, texture, textureStatement = 'map_Kd', mtl = [] }, index) => [
    `newmtl ${names[index]}`,
    `Kd ${color
      .slice(0, 3)
      .map((value) => rounded(value, 6))
      .join(' ')}`,
    `d ${color[3]}`,
    ...(texture ? [`${textureStatement} ${nameOf(texture)}`] : []),
    ...mtl.map(({ statement, image }) => (image ? `${statement} ${nameOf(image)}` : statement)),
    '',
  ]);
  return { files: [{ name: `${stem}.mtl`, bytes: encodeText(lines.join('\n')) }, ...images.values()], names };
}
