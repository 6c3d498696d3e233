// Draws a mesh on the CPU, with a depth buffer and light that is worked out at the vertices.
import type { Look } from '../../recipe/look.js';
import { paletteOf } from '../../recipe/look.js';
import { parseColor } from '../../recipe/palettes.js';
import { axesOf, halfPicture, type Camera } from '../../render/camera.js';
import { towards } from '../../render/sun.js';
import type { Shape } from '../mesh-work.js';

/** The shares of the light that come from all round, from the eye and from the sun. */
const [AMBIENT, HEADLIGHT, SUNLIGHT] = [0.15, 0.25, 0.95];

const dot = (a: readonly number[], x: number, y: number, z: number): number => a[0] * x + a[1] * y + a[2] * z;

/** Each vertex's x and y in pixels, and its nearness: 1 ÷ depth, or 0 where it is behind the near plane. */
function project({ positions }: Shape, camera: Camera, width: number, height: number): Float32Array {
  const { right, up, forward } = axesOf(camera);
  const scale = height / 2 / halfPicture(camera, width / height)[1];
  const projected = new Float32Array(positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    const x = positions[at] - camera.eye[0];
    const y = positions[at + 1] - camera.eye[1];
    const z = positions[at + 2] - camera.eye[2];
    const depth = dot(forward, x, y, z);
    if (depth < camera.near) continue;
    projected[at] = width / 2 + (scale * dot(right, x, y, z)) / depth;
    projected[at + 1] = height / 2 - (scale * dot(up, x, y, z)) / depth;
    projected[at + 2] = 1 / depth;
  }
  return projected;
}

/** Each vertex's red, green and blue, from 0 to 1. With no look, they show its normal. */
function paint({ normals }: Shape, camera: Camera, look: Look | undefined, own?: Float32Array): Float32Array {
  if (!look) return Float32Array.from(normals, (part) => 0.5 + 0.5 * part);
  const { stops } = paletteOf(look);
  const color = parseColor(stops[stops.length >> 1].color);
  const [sun, { forward }] = [towards(look.sunAzimuth, look.sunElevation), axesOf(camera)];
  const colors = new Float32Array(normals.length);
  for (let at = 0; at < normals.length; at += 3) {
    const sunlit = Math.max(0, dot(sun, normals[at], normals[at + 1], normals[at + 2]));
    const facing = Math.abs(dot(forward, normals[at], normals[at + 1], normals[at + 2]));
    const light = AMBIENT + HEADLIGHT * facing + SUNLIGHT * sunlit;
    for (let channel = 0; channel < 3; channel++)
      colors[at + channel] = light * (own?.[at + channel] ?? color[channel]);
  }
  return colors;
}

/** Pixels that the mesh does not cover stay clear. `own` holds colours for its first vertices, in place of the palette's. */
export function drawShape(
  image: ImageData,
  shape: Shape,
  camera: Camera,
  look: Look | undefined,
  own?: Float32Array,
): void {
  const { width, height, data } = image;
  const { indices } = shape;
  const [points, colors] = [project(shape, camera, width, height), paint(shape, camera, look, own)];
  const nearest = new Float32Array(width * height);
  for (let at = 0; at < indices.length; at += 3) {
    const a = 3 * indices[at];
    const b = 3 * indices[at + 1];
    const c = 3 * indices[at + 2];
    const [abX, abY] = [points[b] - points[a], points[b + 1] - points[a + 1]];
    const [acX, acY] = [points[c] - points[a], points[c + 1] - points[a + 1]];
    const area = abX * acY - abY * acX;
    if (area === 0 || Math.min(points[a + 2], points[b + 2], points[c + 2]) === 0) continue;
    const left = Math.max(0, Math.round(points[a] + Math.min(0, abX, acX)));
    const right = Math.min(width, Math.round(points[a] + Math.max(0, abX, acX)));
    const top = Math.max(0, Math.round(points[a + 1] + Math.min(0, abY, acY)));
    const bottom = Math.min(height, Math.round(points[a + 1] + Math.max(0, abY, acY)));
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const x = column + 0.5 - points[a];
        const y = row + 0.5 - points[a + 1];
        const ofB = (x * acY - y * acX) / area;
        const ofC = (abX * y - abY * x) / area;
        const ofA = 1 - ofB - ofC;
        const nearness = ofA * points[a + 2] + ofB * points[b + 2] + ofC * points[c + 2];
        const pixel = row * width + column;
        if (Math.min(ofA, ofB, ofC) < 0 || nearness <= nearest[pixel]) continue;
        nearest[pixel] = nearness;
        for (let channel = 0; channel < 3; channel++)
          data[4 * pixel + channel] =
            255 * (ofA * colors[a + channel] + ofB * colors[b + channel] + ofC * colors[c + channel]);
        data[4 * pixel + 3] = 255;
      }
    }
  }
}
