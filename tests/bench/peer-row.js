import { formatTiming } from '../../src/bench/report.js';

/** A table's row of two timings, and of how many times as fast ours is. */
export function peerRow(name, ours, peer) {
  return [name, formatTiming(ours), formatTiming(peer), `${(peer.median / ours.median).toFixed(2)}×`];
}
