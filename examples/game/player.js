// A capsule under Rapier's character controller, and the camera behind it.
import RAPIER from '@dimforge/rapier3d-compat';
import * as THREE from 'three';

const [RADIUS, HEIGHT] = [0.35, 1.8];
/** In metres a second. */
const [WALK, RUN, JUMP] = [4, 10, 5];
const UP = new THREE.Vector3(0, 1, 0);

export function createPlayer(world, [x, ground, z], canvas) {
  const shape = RAPIER.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS);
  const collider = world.createCollider(shape.setTranslation(x, ground + HEIGHT, z));
  const controller = world.createCharacterController(0.02);
  controller.enableSnapToGround(0.5);
  controller.setMaxSlopeClimbAngle(1);

  const figure = new THREE.Mesh(
    new THREE.CapsuleGeometry(RADIUS, HEIGHT - 2 * RADIUS),
    new THREE.MeshStandardMaterial({ color: 0xd9542b }),
  );
  figure.castShadow = figure.receiveShadow = true;

  const keys = new Set();
  const view = new THREE.Spherical(7, 1.55, 0.85);
  addEventListener('keydown', ({ code }) => keys.add(code));
  addEventListener('keyup', ({ code }) => keys.delete(code));
  addEventListener('blur', () => keys.clear());
  canvas.addEventListener('pointermove', ({ buttons, movementX, movementY }) => {
    if (buttons) turn(-movementX / 200, -movementY / 200);
  });
  const axis = (less, more) => keys.has(more) - keys.has(less);
  function turn(around, down) {
    view.theta += around;
    view.phi = THREE.MathUtils.clamp(view.phi + down, 0.2, 2);
  }

  let rise = 0;
  function move(seconds) {
    turn(2 * seconds * axis('ArrowRight', 'ArrowLeft'), seconds * axis('ArrowDown', 'ArrowUp'));
    if (controller.computedGrounded()) rise = keys.has('Space') ? JUMP : 0;
    rise += world.gravity.y * seconds;
    const wish = new THREE.Vector3(axis('KeyA', 'KeyD'), 0, axis('KeyW', 'KeyS'))
      .setLength(keys.has('ShiftLeft') || keys.has('ShiftRight') ? RUN : WALK)
      .applyAxisAngle(UP, view.theta)
      .setY(rise);
    world.timestep = seconds;
    world.step();
    controller.computeColliderMovement(collider, wish.multiplyScalar(seconds));
    collider.setTranslation(figure.position.copy(collider.translation()).add(controller.computedMovement()));
  }

  function aim(camera, terrain) {
    const head = figure.position.clone().add(UP);
    const eye = camera.position.setFromSpherical(view).add(head);
    eye.y = Math.max(eye.y, terrain.heightAt(eye.x, eye.z) + 1);
    camera.lookAt(head);
  }

  return { figure, collider, view, move, aim };
}
