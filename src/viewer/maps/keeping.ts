import { messageOf } from '../../errors.js';
import { listed } from '../../io/mesh/names.js';
import { dismiss, say } from '../messages.js';
import type { Store } from '../store.js';
import type { Maps, OpenMap } from './open-map.js';
import { keep, MOST_KEPT_BYTES, MOST_KEPT_FILES } from './storage.js';

const BOUND = `The viewer keeps at most ${MOST_KEPT_FILES} files and ${MOST_KEPT_BYTES / 2 ** 20} MiB`;

function reasonFor(error: unknown): string {
  return error instanceof DOMException && error.name === 'QuotaExceededError'
    ? "This browser's storage is full"
    : `This browser's storage is blocked (${messageOf(error).replace(/\.$/, '')})`;
}

async function keepAll(store: Store, maps: Maps): Promise<void> {
  const wanted = [...maps.values()].filter(({ served }) => !served);
  dismiss('keep');
  if (wanted.length === 0) return;
  let lost: OpenMap[];
  let reason = BOUND;
  try {
    lost = await keep(wanted);
  } catch (error) {
    [lost, reason] = [wanted, reasonFor(error)];
  }
  if (store.state.maps !== maps) return;
  store.set({ keptMaps: wanted.filter((map) => !lost.includes(map)).map(({ checksum }) => checksum) });
  if (lost.length > 0)
    say('keep', `${reason}, so after a reload you will be asked for ${listed(lost.map(({ name }) => name))} again.`);
}

/** Has the browser keep the state's height maps, and says if it cannot. Those that are served need no keeping. */
export function keepMapsStored(store: Store): void {
  store.watch(['maps'], ({ maps }) => void keepAll(store, maps));
}
