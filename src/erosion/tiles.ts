// The one cache of finished tiles, for all erosions on this thread.
import type { NodeWindow } from './sheet.js';

/** Nodes along a tile's side. */
export const TILE = 64;
export const MOST_TILE_BYTES = 160 * 2 ** 20;

/** The least recently used comes first. */
const tiles = new Map<string, Int32Array>();
let bytes = 0;
let newest = '';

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
  for (const [oldName, old] of tiles) {
    if (bytes <= MOST_TILE_BYTES) break;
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
