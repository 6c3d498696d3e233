import { axesOf, flightCamera, moved, orbitCamera, type Camera, type Pose } from '../../render/camera.js';
import type { ClipmapScene } from '../../render/clipmap/scene.js';
import type { Vec3 } from '../../vec3.js';
import { isAlike } from '../alike.js';
import { tilted, type CameraControls } from '../gestures.js';
import type { Terrain } from '../state.js';
import type { Store } from '../store.js';

const RADIANS_PER_PIXEL = 0.003;
const RADIANS_PER_SECOND = 1;

/** The least height above the ground, in spacings. */
const CLEARANCE = 3;

/** A stride is the height above the ground, plus this many spacings. Keys cover one a second, and four with Shift. */
const SHORTEST_STRIDE = 6;
const PIXELS_PER_STRIDE = 300;

/** In metres: a walker's eye above the ground, and a walker's stride. */
const [EYE_HEIGHT, WALKING_STRIDE] = [1.7, 2.5];

/** A slow frame moves no further than this many seconds would. */
const LONGEST_STEP = 0.25;

/** Keys that act while they are held. */
const HELD = ['KeyW', 'KeyS', 'KeyA', 'KeyD', 'KeyE', 'KeyQ', 'ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'];

function turned({ eye, yaw, pitch }: Pose, left: number, down: number): Pose {
  return { eye, yaw: yaw + left, pitch: tilted(pitch, down) };
}

/** Flight or a walk over endless ground, by mouse, touch and keys. They change the state's `pose`. */
export class FlyControls implements CameraControls {
  /** Above the ground or the water. */
  altitude = 0;
  readonly #store: Store;
  /** That of the last frame. */
  #camera: Camera | undefined;
  readonly #held = new Set<string>();
  /** Keys that went down since the last frame, so that a tap between two frames counts. */
  readonly #tapped = new Set<string>();
  #fast = false;
  /** Strides that gestures have asked for since the last frame: right, up and forward. */
  #asked: [number, number, number] = [0, 0, 0];

  constructor(store: Store) {
    this.#store = store;
    for (const type of ['keydown', 'keyup'] as const) addEventListener(type, (event) => (this.#fast = event.shiftKey));
    addEventListener('keyup', ({ code }) => this.#held.delete(code));
    addEventListener('blur', () => this.#held.clear());
  }

  press({ code, repeat }: KeyboardEvent): boolean {
    if (code === 'KeyC' && !repeat) this.doubleTap();
    if (code === 'KeyG' && !repeat) this.#store.set({ walking: !this.#store.state.walking });
    if (!HELD.includes(code)) return code === 'KeyC' || code === 'KeyG';
    this.#held.add(code);
    this.#tapped.add(code);
    return true;
  }

  doubleTap(): void {
    this.#store.set({ cruising: !this.#store.state.cruising });
  }

  /** The picture follows the pointer, as in a panorama. */
  turn(x: number, y: number): void {
    const { pose } = this.#store.state;
    if (pose) this.#store.set({ pose: turned(pose, x * RADIANS_PER_PIXEL, -y * RADIANS_PER_PIXEL) });
  }

  slide(x: number, y: number): void {
    this.#asked[0] -= x / PIXELS_PER_STRIDE;
    this.#asked[1] += y / PIXELS_PER_STRIDE;
  }

  zoom(factor: number): void {
    this.#asked[2] += 2 * Math.log(factor);
  }

  /** Moves on by one frame, and gives the camera. A terrain that is about to be replaced keeps its last. */
  follow(terrain: Terrain, scene: ClipmapScene, seconds: number): Camera {
    const { opening, pose: before } = this.#store.state;
    const { spacing } = scene.layout;
    if (terrain.opening !== opening) return this.#camera ?? flightCamera(orbitCamera(scene.home), spacing);
    const { pose, lift } = this.#advanced(before ?? orbitCamera(scene.home), scene, Math.min(seconds, LONGEST_STEP));
    this.#asked = [0, 0, 0];
    this.#tapped.clear();
    if (!isAlike(pose, before)) this.#store.set({ pose });
    return (this.#camera = flightCamera({ ...pose, eye: moved(pose.eye, [0, 1, 0], lift) }, spacing));
  }

  /** The eye is kept out of the ground as it is at this time. Coarser ground that stands in for that only lifts the camera. */
  #advanced(from: Pose, scene: ClipmapScene, seconds: number): { pose: Pose; lift: number } {
    const { time, cruising, walking } = this.#store.state;
    const { spacing, reach } = scene.layout;
    const down = (code: string): number => Number(this.#held.has(code) || this.#tapped.has(code));
    const axis = (more: string, less: string): number => seconds * (down(more) - down(less));
    const pose = turned(
      from,
      RADIANS_PER_SECOND * axis('ArrowLeft', 'ArrowRight'),
      RADIANS_PER_SECOND * axis('ArrowDown', 'ArrowUp'),
    );

    const pace = this.#fast ? 4 : 1;
    const { right, forward } = axesOf(walking ? { ...pose, pitch: 0 } : pose);
    const moves: [Vec3, number][] = [
      [right, this.#asked[0] + pace * axis('KeyD', 'KeyA')],
      [[0, 1, 0], this.#asked[1] + pace * axis('KeyE', 'KeyQ')],
      [forward, this.#asked[2] + pace * axis('KeyW', 'KeyS')],
      [axesOf({ ...pose, pitch: 0 }).forward, cruising ? pace * seconds : 0],
    ];
    const stride = walking ? WALKING_STRIDE : this.altitude + SHORTEST_STRIDE * spacing;
    const [x, y, z] = moves.reduce((eye, [along, strides]) => moved(eye, along, strides * stride), pose.eye);
    const floor = scene.floorAt(x, z, time);
    if (walking) {
      this.altitude = EYE_HEIGHT;
      return { pose: { ...pose, eye: [x, floor + EYE_HEIGHT, z] }, lift: 0 };
    }
    // From higher than half the reach, haze would hide most of the ground.
    const height = Math.min(Math.max(y, floor + CLEARANCE * spacing), floor + reach / 2);
    this.altitude = height - floor;
    const kept = scene.isKnownAt(x, z) || height < y ? height : y;
    return { pose: { ...pose, eye: [x, kept, z] }, lift: height - kept };
  }
}
