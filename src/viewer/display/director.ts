// What the display asks of the application at each frame.
import type { Camera } from '../../render/camera.js';
import type { Scene, ViewMode } from '../../render/scene.js';
import type { Tint } from '../../render/tint.js';
import type { Forest } from '../../scatter/forest/forest.js';
import type { Quality } from '../quality.js';
import type { Subject } from '../subject.js';

/** What one picture shows of a scene, and from where. */
export interface Shot {
  readonly camera: Camera;
  readonly mode: ViewMode;
  readonly time: number;
  readonly tint?: Tint;
  readonly forest?: Forest;
  /** Changes when more of the forest has grown. */
  readonly growth?: number;
  /** In flight: above 0 while coarser ground stands in for erosion that is still to come. */
  readonly coarseness?: number;
  /** Whether there is nothing to draw yet, so that the last picture stays. */
  readonly waiting?: boolean;
}

/** Decides what each frame shows. */
export interface Director {
  /** While there is none, the last one stays on screen. */
  readonly subject: Subject | undefined;
  /** The modes to compile: the chosen one, and any that stands in for it. */
  readonly modes: readonly ViewMode[];
  readonly quality: Quality;
  /** No frame is drawn while this is true. */
  readonly resting: boolean;
  /** Whether it is at work on something that the picture will show. */
  readonly busy: boolean;
  /** The shot, after whatever the user did in these seconds. */
  steer(scene: Scene, subject: Subject, seconds: number): Shot;
  /** The shot, after time has run on by these seconds if it is playing. */
  play(scene: Scene, subject: Subject, seconds: number): Shot;
  /** A picture of this scene, which may be the subject's stand-in, is on its way to the screen. */
  presented(scene: Scene, subject: Subject, shot: Shot): void;
  /** The subject's scene could not be made. */
  refuse(subject: Subject, error: unknown): void;
}
