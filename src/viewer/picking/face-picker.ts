// Picks the faces of a mesh that are to take no relief. The faces are in the store; whether picking is on is not.
import { sharesIn } from '../../mesh/barycentric.js';
import { checkMesh, faceVector, type Geometry } from '../../mesh/mesh.js';
import type { outlinedFaces } from '../../mesh/repair/faces.js';
import { asksAnything, type Printing } from '../../mesh/repair/printing.js';
import { lookOf } from '../../recipe/look.js';
import { orbitCamera } from '../../render/camera.js';
import { meshHome } from '../../render/mesh/scene.js';
import type { Vec3 } from '../../vec3.js';
import { element } from '../page.js';
import { Lens, type Pixel } from '../shaping/lens.js';
import { Watchable } from '../shaping/watchable.js';
import type { Store } from '../store.js';
import { inWorker, Lane } from '../tasks.js';

export type Faces = ReturnType<typeof outlinedFaces> & { readonly geometry: Geometry };

/** Changes what is asked of the store's mesh, as one step to undo. */
export function editPrinting(store: Store, change: Printing): void {
  const { mesh } = store.state;
  const printing = { ...mesh?.printing, ...change };
  if (mesh) store.edit({ mesh: { ...mesh, printing: asksAnything(printing) ? printing : undefined } });
}

/** The first triangle on a ray, from either side. */
function triangleOnRay(geometry: Geometry, eye: Vec3, ray: Vec3): number | undefined {
  const { positions, indices } = geometry;
  const [normal, point, shares] = [new Float64Array(3), new Float64Array(3), new Float64Array(3)];
  let [nearest, found]: [number, number?] = [Infinity];
  for (let at = 0; at < indices.length; at += 3) {
    faceVector(geometry, at, normal);
    let [height, approach] = [0, 0];
    for (let axis = 0; axis < 3; axis++) {
      height += normal[axis] * (positions[3 * indices[at] + axis] - eye[axis]);
      approach += normal[axis] * ray[axis];
    }
    const depth = height / approach;
    if (!(depth > 0 && depth < nearest)) continue;
    for (let axis = 0; axis < 3; axis++) point[axis] = eye[axis] + depth * ray[axis];
    if (sharesIn(geometry, at / 3, point, 0, shares) && Math.min(shares[0], shares[1], shares[2]) > -1e-9)
      [nearest, found] = [depth, at / 3];
  }
  return found;
}

export class FacePicker extends Watchable {
  /** What came of the last pick, for the guide and for a screen reader. */
  news = '';
  readonly #store: Store;
  readonly #lane = new Lane('faces', { errorTopic: 'input' });
  #faces: Faces | undefined;
  #isOn = false;

  constructor(store: Store) {
    super();
    this.#store = store;
    store.watch(['mesh', 'orbit', 'subdivided', 'recipe'], ({ mesh }, before) => {
      if (mesh?.model !== before.mesh?.model) {
        this.#faces = undefined;
        this.stop();
      } else if (this.#isOn) {
        if (mesh !== before.mesh) this.news = '';
        this.changed();
      }
    });
  }

  /** While picking is on. */
  get faces(): Faces | undefined {
    return this.#isOn ? this.#faces : undefined;
  }

  /** The kept faces, each by its first triangle. A link may name any of its triangles. */
  get kept(): Set<number> {
    const { keepFaces = [] } = this.#store.state.mesh?.printing ?? {};
    return new Set(keepFaces.map((triangle) => this.#faces?.faces[triangle] ?? triangle));
  }

  get lens(): Lens | undefined {
    const { orbit, subdivided, recipe } = this.#store.state;
    const { clientWidth, clientHeight } = element('picture', HTMLElement);
    return (
      subdivided &&
      new Lens(orbitCamera(orbit ?? meshHome(lookOf(recipe), subdivided.rings)), clientWidth, clientHeight)
    );
  }

  start(): void {
    const model = this.#store.state.mesh?.model;
    if (!model) return;
    void this.#lane.run(async (task) => {
      if (!this.#faces) {
        task.progress('Finding the faces');
        this.#faces = { ...(await inWorker('outlinedFaces', [model], task)), geometry: checkMesh(model) };
      }
      [this.#isOn, this.news] = [true, ''];
      element('picture', HTMLElement).focus();
      this.changed();
    });
  }

  stop(): void {
    this.#lane.clear();
    this.#isOn = false;
    this.changed();
  }

  /** Keeps the face at a pixel, or else at the picture's middle. One that is kept already is let go. */
  toggleAt(pixel?: Pixel): void {
    const { faces, lens, kept } = this;
    if (!faces || !lens) return;
    const triangle = triangleOnRay(
      faces.geometry,
      lens.camera.eye,
      lens.rayThrough(pixel ?? [lens.width / 2, lens.height / 2]),
    );
    if (triangle === undefined) this.news = 'No face is there.';
    else {
      const face = faces.faces[triangle];
      if (!kept.delete(face)) kept.add(face);
      editPrinting(this.#store, { keepFaces: [...kept].sort((a, b) => a - b) });
      this.news = `Face ${face} ${kept.has(face) ? 'takes no relief' : 'takes relief again'}.`;
    }
    this.changed();
  }
}
