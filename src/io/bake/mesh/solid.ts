// Closes the ground into a block.
import { boxOf } from '../../../mesh/mesh.js';
import type { Channel, LazyMesh } from '../../mesh/lazy-mesh.js';
import { NO_MATERIAL } from '../../mesh/model.js';
import { TRIANGLES_PER_RIM_VERTEX } from './settings.js';

/**
 * Adds a vertex at the height `floor` under each of the `rim`, and one in the middle of the base. Ground, walls and base
 * share their vertices, so the block is closed as it stands, with no welding.
 */
export function closed(ground: LazyMesh, rim: Int32Array, floor: number): LazyMesh {
  const { low, high, center } = ground.box;
  const middle = ground.vertices + rim.length;
  const triangles = ground.triangles + TRIANGLES_PER_RIM_VERTEX * rim.length;
  const carriedDown = ({ size, read }: Channel): Channel => ({
    size,
    read: (vertex, dst) => read(vertex < ground.vertices ? vertex : rim[(vertex - ground.vertices) % rim.length], dst),
  });
  const above = carriedDown(ground.position);
  return {
    ...ground,
    vertices: middle + 1,
    triangles,
    box: boxOf([low[0], floor, low[2], ...high]),
    position: {
      size: 3,
      read(vertex, dst) {
        if (vertex === middle) dst.set(center);
        else above.read(vertex, dst);
        if (vertex >= ground.vertices) dst[1] = floor;
      },
    },
    normal: carriedDown(ground.normal),
    // No normal on the rim would suit both the ground and the wall.
    faceted: true,
    attributes: Object.fromEntries(
      Object.entries(ground.attributes).map(([name, channel]) => [name, channel && carriedDown(channel)]),
    ),
    corners: {
      size: 3,
      read(triangle, dst) {
        if (triangle < ground.triangles) return ground.corners.read(triangle, dst);
        const from = Math.floor((triangle - ground.triangles) / TRIANGLES_PER_RIM_VERTEX);
        const to = (from + 1) % rim.length;
        const [underFrom, underTo] = [ground.vertices + from, ground.vertices + to];
        const faces = [
          [rim[to], rim[from], underFrom],
          [rim[to], underFrom, underTo],
          [underTo, underFrom, middle],
        ];
        dst.set(faces[(triangle - ground.triangles) % TRIANGLES_PER_RIM_VERTEX]);
      },
    },
    groups: [{ material: NO_MATERIAL, count: triangles, triangle: (nth) => nth }],
  };
}
