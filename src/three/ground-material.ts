import { DataTexture, LinearFilter, LinearMipmapLinearFilter, MeshStandardMaterial, RepeatWrapping } from 'three';
import { generateGrid } from '../cpu/generate-grid.js';
import { createField } from '../field/field.js';

const TEXELS = 256;

/** The grain's mean brightness. The material's colour makes up for it. */
const MEAN = 0.7;

/** Grey mottling that tiles, for ground that is nearer than its vertices can colour. */
function createGrain(): DataTexture {
  const layers = [{ kind: 'fbm', wavelength: 32, amplitude: 0.13, octaves: 6, gain: 1 }] as const;
  const field = createField({ version: 1, period: TEXELS, gate: false, layers: [...layers] });
  const { heights } = generateGrid(field, { size: TEXELS, extent: TEXELS - 1 });
  const bytes = new Uint8ClampedArray(4 * heights.length).fill(255);
  heights.forEach((value, texel) => bytes.fill(255 * (MEAN + value), 4 * texel, 4 * texel + 3));
  const grain = new DataTexture(new Uint8Array(bytes.buffer), TEXELS, TEXELS);
  grain.wrapS = grain.wrapT = RepeatWrapping;
  grain.magFilter = LinearFilter;
  grain.minFilter = LinearMipmapLinearFilter;
  grain.generateMipmaps = grain.needsUpdate = true;
  grain.anisotropy = 4;
  return grain;
}

/** It shows the recipe's materials, which the vertices' colours hold. Dispose of its `map` too. */
export function createGroundMaterial(): MeshStandardMaterial {
  const material = new MeshStandardMaterial({ vertexColors: true, roughness: 1, map: createGrain() });
  material.color.setScalar(1 / MEAN);
  return material;
}
