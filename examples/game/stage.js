// The game's own renderer, sky, sea, fog and lights. Nothing here knows of terrawave.
import * as THREE from 'three';

const SKY = 0xb4cbe0;

/** Half the width of the square around the player that has shadows. */
const SHADOW_REACH = 120;

export async function createStage(onWebGpu) {
  const Renderer = onWebGpu ? (await import('three/webgpu')).WebGPURenderer : THREE.WebGLRenderer;
  const renderer = new Renderer({ antialias: true });
  await renderer.init?.();
  renderer.shadowMap.enabled = true;
  document.body.append(renderer.domElement);

  const camera = new THREE.PerspectiveCamera(55, 1, 0.5, 16000);
  const resize = () => {
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  };
  addEventListener('resize', resize);
  resize();

  const sun = new THREE.DirectionalLight(0xfff1dc, 3.6);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.15;
  const [left, right] = [-SHADOW_REACH, SHADOW_REACH];
  Object.assign(sun.shadow.camera, { left, right, bottom: left, top: right, far: 1200 });

  const scene = new THREE.Scene().add(sun, sun.target, new THREE.HemisphereLight(SKY, 0x5a5638, 2.6));
  scene.background = new THREE.Color(SKY);
  scene.fog = new THREE.Fog(SKY, 0, camera.far);

  const water = new THREE.MeshStandardMaterial({ color: 0x1d4a58, roughness: 0.3, transparent: true, opacity: 0.7 });
  const sea = new THREE.Mesh(new THREE.CircleGeometry(camera.far).rotateX(-Math.PI / 2), water);
  scene.add(sea);

  const follow = (place) => {
    sea.position.set(place.x, 0, place.z);
    sun.target.position.copy(place);
    sun.position.set(-420, 380, 160).add(place);
  };
  return { renderer, scene, camera, follow };
}
