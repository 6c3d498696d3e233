import type { Field } from '../field/field.js';
import type { Gpu } from '../gpu/adapter.js';
import type { Scene } from '../render/scene.js';

/** Gives `old` if that can take the subject's field, and leaves it unchanged. Otherwise it makes a new scene. */
type Realise<Made> = (gpu: Gpu, old: Scene | undefined) => Promise<Made>;

/** What to show, apart from any device, so that it can be made again after one is lost. */
export interface Subject {
  readonly field: Field;
  /** The camera goes home when this changes. */
  readonly framing: string;
  /** A line for the corner of the page. */
  readonly note?: string;
  readonly realise: Realise<Scene>;
  /** A smaller scene that shows until the real one is computed, where that takes long. */
  readonly realiseStandIn?: Realise<Scene | undefined>;
}
