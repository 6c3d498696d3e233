// three.js draws its terrain's storage buffers as vertex attributes, in one draw, with the light of our default look.
// Tone mapping is in the material, which spares three.js its usual second pass over the picture.
import {
  cameraPosition,
  float,
  Fn,
  mix,
  positionWorld,
  positionWorldDirection,
  smoothstep,
  unpackSnorm2x16,
  varying,
  vec2,
  vec3,
  vertexIndex,
  attribute,
} from 'three/tsl';
import * as THREE from 'three/webgpu';
import { STANDARD_SIZE as SIZE } from '../../src/bench/standard-work.js';
import { HEIGHT, WIDTH } from '../../src/bench/studio.js';
import { gridIndices } from '../../src/field/grid-indices.js';
import { paletteOf } from '../../src/recipe/look.js';
import { parseColor } from '../../src/recipe/palettes.js';
import { halfPicture } from '../../src/render/camera.js';
import { BRIGHT_ANGLE, BRIGHT_SHARE } from '../../src/render/look-uniform.js';
import { readPicture } from '../../src/render/snapshot.js';
import { towards } from '../../src/render/sun.js';
import { placeOf } from './three-terrain.js';

// The studio sky of src/render/look-uniform.ts.
const [SUNLIGHT, SKYLIGHT] = [vec3(1.6, 1.45, 1.25), vec3(0.24, 0.32, 0.5)];
const [ZENITH, HORIZON, NADIR] = [vec3(0.04, 0.07, 0.14), vec3(0.035, 0.06, 0.12), vec3(0.009, 0.013, 0.025)];

function airColor(rise) {
  return mix(mix(ZENITH, HORIZON, rise.max(0).mul(-7).exp()), NADIR, smoothstep(0.02, 0.75, rise.negate()));
}

function toDisplay(light) {
  const toed = light.mul(light).mul(1.06).div(light.add(0.02));
  return toed
    .mul(1.015)
    .mul(toed.mul(toed).add(0.55).inverseSqrt())
    .saturate()
    .pow(1 / 2.2);
}

/** A palette by height, darkened by slope, under the sun, the sky and bounced light, and through haze. */
function groundColor(slope, { look, range: [low, high], span }) {
  const { stops, darkening } = paletteOf(look);
  const levelAt = (height) => height.sub(low).div(high - low);
  const level = levelAt(positionWorld.y);
  let color = vec3(...parseColor(stops[0].color));
  for (let n = 1; n < stops.length; n++) {
    const share = level.sub(stops[n - 1].at).div(stops[n].at - stops[n - 1].at);
    color = mix(color, vec3(...parseColor(stops[n].color)), share.saturate());
  }
  const albedo = color.pow(2.2).div(slope.x.abs().add(slope.y.abs()).mul(darkening).add(1));

  const sun = vec3(...towards(look.sunAzimuth, look.sunElevation));
  const normal = vec3(slope.x.negate(), 1, slope.y.negate()).normalize();
  const bounce = albedo.sqrt().mul(float(0.3).sub(normal.xz.dot(sun.xz)).saturate().mul(0.07));
  const brightSide = vec3(...towards(look.sunAzimuth + BRIGHT_ANGLE, 0));
  const form = normal.dot(brightSide).mul(BRIGHT_SHARE).add(1);
  const ambient = SUNLIGHT.mul(bounce).add(SKYLIGHT.mul(normal.y.mul(0.45).add(0.55)));
  const lit = albedo.mul(SUNLIGHT.mul(normal.dot(sun).saturate()).add(ambient.mul(form)));

  const ray = positionWorld.sub(cameraPosition);
  const distance = ray.length();
  const density = levelAt(positionWorld.y.add(cameraPosition.y).mul(0.5)).max(0).negate().exp().mul(0.9).add(0.55);
  const haze = distance.mul(density).mul(look.haze / span);
  const clear = haze
    .mul(haze.saturate().mul(0.6).add(0.4))
    .mul(vec3(-0.8, -0.95, -1.3))
    .exp();
  return mix(airColor(ray.y.div(distance)), lit, clear);
}

function toThreeCamera(camera, far) {
  const degrees = THREE.MathUtils.radToDeg(2 * Math.atan(halfPicture(camera, WIDTH / HEIGHT)[1]));
  const made = new THREE.PerspectiveCamera(degrees, WIDTH / HEIGHT, camera.near, far);
  made.position.set(...camera.eye);
  made.rotation.set(-camera.pitch, camera.yaw, 0, 'YXZ');
  return made;
}

/** `setting` and `camera` are those of our own scene. */
export function createThreePicture(renderer, terrain, { setting, camera, samples }) {
  const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(gridIndices(SIZE, SIZE), 1));
  // A geometry must have a position. This one holds the height alone, since x and z follow from the index.
  geometry.setAttribute('position', terrain.heights.value).setAttribute('packed', terrain.normals.value);
  geometry.boundingSphere = new THREE.Sphere(undefined, setting.span);
  const place = vec2(...placeOf(vertexIndex))
    .sub((SIZE - 1) / 2)
    .mul(terrain.spacing);
  const stored = unpackSnorm2x16(attribute('packed', 'uint'));
  const slope = varying(stored.div(stored.x.abs().add(stored.y.abs()).sub(1)));

  const material = new THREE.MeshBasicNodeMaterial();
  material.positionNode = vec3(place.x, attribute('position', 'float'), place.y);
  material.fragmentNode = Fn(() => toDisplay(groundColor(slope, setting)).toVec4())();
  const ground = Object.assign(new THREE.Mesh(geometry, material), { frustumCulled: false });
  const scene = new THREE.Scene().add(ground);
  scene.backgroundNode = toDisplay(airColor(positionWorldDirection.y));

  const view = toThreeCamera(camera, 10 * setting.span);
  const target = new THREE.RenderTarget(WIDTH, HEIGHT, { samples: samples > 1 ? samples : 0 });
  return {
    work(time) {
      terrain.work(time);
      renderer.setRenderTarget(target);
      renderer.render(scene, view);
    },
    read: () => readPicture(renderer.backend.device, renderer.backend.get(target.texture).texture),
  };
}
