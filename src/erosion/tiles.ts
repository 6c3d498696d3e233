// The one cache of finished tiles, for all erosions on this thread.
import type { NodeWindow } from './sheet.js';

/** Nodes along a tile's side. */
export const TILE = 64;
export const MOST_TILE_BYTES = 160 * 2 ** 20;
/** Enough for any grid whose nodes a GPU with default limits can bind. */
export const MOST_ROOM_BYTES = 512 * 2 ** 20;
/** A window that has moved covers some more tiles. */
const SLACK = 1.25;

/** The least recently used comes first. */
const tiles = new Map<string, Int32Array>();
let bytes = 0;
let newest = '';
const rooms = new Set<{ readonly bytes: number }>();

export function findTile(name: string): Int32Array | undefined {
  const tile = tiles.get(name);
  if (tile && name !== newest) {
    tiles.delete(name);
    tiles.set((newest = name), tile);
  }
  return tile;
}

export function keepTile(name: string, tile: Int32Array): void {
  if (findTile(name)) return;
  tiles.set((newest = name), tile);
  bytes += tile.byteLength;
  trim();
}

/** Lets the cache hold a window that is larger than itself, until the result is called. Else each read would start over. */
export function makeRoom(wanted: number): () => void {
  const room = { bytes: Math.min(MOST_ROOM_BYTES, SLACK * wanted) };
  if (room.bytes > MOST_TILE_BYTES) rooms.add(room);
  return () => void rooms.delete(room);
}

function trim(): void {
  const most = Math.max(MOST_TILE_BYTES, ...Array.from(rooms, (room) => room.bytes));
  for (const [oldName, old] of tiles) {
    if (bytes <= most) break;
    tiles.delete(oldName);
    bytes -= old.byteLength;
  }
}

export function tileBytes(): number {
  return bytes;
}

export function forgetTiles(): void {
  tiles.clear();
  bytes = 0;
}

/** The tiles that a window of nodes touches, as a window of tiles. */
export function tilesOver({ left, top, columns, rows }: NodeWindow): NodeWindow {
  const [first, upper] = [Math.floor(left / TILE), Math.floor(top / TILE)];
  return {
    left: first,
    top: upper,
    columns: Math.ceil((left + columns) / TILE) - first,
    rows: Math.ceil((top + rows) / TILE) - upper,
  };
}
