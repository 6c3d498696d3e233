import type { Field } from '../field/field.js';
import type { Gpu } from '../gpu/adapter.js';
import type { Scene } from '../render/scene.js';
import type { Terrain } from './state.js';

/** Gives `old` if that can take the subject's field, and leaves it unchanged. Otherwise it makes a new scene. */
type Realise<Made> = (gpu: Gpu, old: Scene | undefined) => Promise<Made>;

/** How to make the scene of a terrain, apart from any device, so that it can be made again after one is lost. */
export interface Subject {
  readonly terrain: Terrain;
  /** What the scene is given. With erosion, it may be a preview. */
  readonly field: Field;
  /** A line for the statistics. */
  readonly note?: string;
  /** The count to show, where that is not the scene's own. */
  readonly vertices?: number;
  readonly realise: Realise<Scene>;
  /** A smaller scene that shows until the real one is computed, where that takes long. */
  readonly realiseStandIn?: Realise<Scene | undefined>;
  /** A plainer subject, whose shaders compile sooner, for the first picture on an empty canvas. */
  readonly plainer?: () => Subject | undefined;
}
