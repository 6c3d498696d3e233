import { blaming, messageOf } from '../errors.js';
import { meshModes } from '../render/scene.js';
import { readAddress, writeAddress } from './address.js';
import { readSettings, writeSettings } from './address-settings.js';
import { NO_MAPS } from './maps/open-map.js';
import { say } from './messages.js';
import { TERRAIN, viewsOf, type State } from './state.js';
import type { Store } from './store.js';

/** Browsers refuse an address that changes much more often. */
const EVERY_MS = 400;

const CAMERAS = ['orbit', 'pose'] as const;
const OTHER_SETTINGS = ['view', 'quality', 'instrument', 'mapStyle', 'moment', 'playing', 'walking'] as const;

/** Keeps the address bar and the state alike. Each terrain that is opened is an entry for Back and Forward. */
export class AddressBar {
  readonly #store: Store;
  readonly #autoplay: boolean;
  /** The link of the state when it was last read or written. A bad link stays in the bar until this changes. */
  #link = '';
  #newestOpening = 0;
  #reading = false;
  #waiting = false;

  /** `autoplay` is whether time runs where a link says nothing of it. */
  constructor(store: Store, autoplay: boolean) {
    this.#store = store;
    this.#autoplay = autoplay;
    this.#read();
    store.forgetHistory();
    addEventListener('popstate', () => this.#read());

    // What changes at every frame of a drag or a flight is written now and then, and as soon as the hand lets go.
    // Home is one jump, and its click comes after the hand has let go.
    store.watch(CAMERAS, (state, before) =>
      CAMERAS.some((camera) => before[camera] && !state[camera]) ? this.#follow(state, before) : this.#writeSoon(),
    );
    store.watch([...TERRAIN, ...OTHER_SETTINGS], (state, before) => this.#follow(state, before));
    for (const type of ['pointerup', 'keyup', 'blur']) addEventListener(type, () => this.#write(store.state));
  }

  #linkOf(state: State): string {
    return writeSettings(writeAddress(new URL(location.href), state), state, this.#autoplay).href;
  }

  #read(): void {
    this.#reading = true;
    let faults: string[];
    try {
      faults = this.#open(new URL(location.href));
    } catch (error) {
      faults = [messageOf(error)];
    }
    this.#reading = false;
    if (faults.length > 0) say('input', faults.join('\n'));
    this.#newestOpening = Math.max(this.#newestOpening, this.#store.state.opening);
    this.#link = faults.length > 0 ? this.#linkOf(this.#store.state) : location.href;
    this.#write(this.#store.state);
  }

  /** Returns what is wrong with the link's settings. */
  #open(url: URL): string[] {
    const { pose, mesh, awaited, flying = false, ...rest } = readAddress(url);
    const views = awaited ? meshModes : viewsOf({ mesh, flying, adapter: 'starting' });
    const { settings, faults } = readSettings(url, views, this.#autoplay);
    const { view, orbit } = settings;
    // Back may lead to a mesh that is still in memory. Otherwise its view and camera wait for it.
    const model = awaited && this.#store.findMesh(awaited.name)?.model;
    const waits = awaited && !model;
    blaming('This link', () =>
      this.#store.open(
        {
          ...rest,
          flying,
          // They are found again by the link's checksums, since one name may have had several files.
          maps: NO_MAPS,
          mesh: model ? { ...awaited, model } : mesh,
          awaited: waits ? { ...awaited, view, orbit } : undefined,
        },
        { ...settings, pose, orbit: waits ? undefined : orbit },
      ),
    );
    return faults;
  }

  #follow(state: State, before: State): void {
    if (this.#reading) return;
    if (state.opening > this.#newestOpening) {
      this.#newestOpening = state.opening;
      // Back then returns to the camera as it was left.
      this.#write(before);
      this.#write(state, 'pushState');
    } else if (this.#store.dragging) this.#writeSoon();
    else this.#write(state);
  }

  #writeSoon(): void {
    if (this.#waiting) return;
    this.#waiting = true;
    setTimeout(() => {
      this.#waiting = false;
      this.#write(this.#store.state);
    }, EVERY_MS);
  }

  #write(state: State, method: 'pushState' | 'replaceState' = 'replaceState'): void {
    const link = this.#linkOf(state);
    if (link === this.#link) return;
    try {
      history[method](null, '', link);
    } catch {
      // Safari throws at too many changes, where Chrome ignores them. Either way it is tried again below.
    }
    if (location.href === link) this.#link = link;
    else this.#writeSoon();
  }
}
