// 3MF files as the specification and the slicers lay them out.
import { strToU8, zipSync } from 'fflate';
import { block } from './solids.js';

const SCHEMAS = 'http://schemas.microsoft.com/3dmanufacturing';

/** `more(triangle)` gives a triangle's other attributes. */
export function meshXml({ positions, indices } = block(), more = (triangle) => triangle && '') {
  const each = (values, write) =>
    Array.from({ length: values.length / 3 }, (_, at) => write(...values.slice(3 * at, 3 * at + 3), at)).join('\n');
  return `<mesh><vertices>${each(positions, (x, y, z) => `<vertex x="${x}" y="${y}" z="${z}"/>`)}</vertices>
<triangles>${each(indices, (a, b, c, at) => `<triangle v1="${a}" v2="${b}" v3="${c}" ${more(at) || ''}/>`)}</triangles></mesh>`;
}

export function modelXml(resources, build = '<item objectid="1"/>', attributes = 'unit="millimeter"') {
  return `<?xml version="1.0" encoding="UTF-8"?>
<model ${attributes} xmlns="${SCHEMAS}/core/2015/02" xmlns:m="${SCHEMAS}/material/2015/02" xmlns:p="${SCHEMAS}/production/2015/06">
<resources>${resources}</resources><build>${build}</build></model>`;
}

export function archiveOf(model, others = {}, path = '3D/3dmodel.model') {
  const files = {
    '_rels/.rels': `<Relationships><Relationship Target="/${path}" Id="r" Type="${SCHEMAS}/2013/01/3dmodel"/></Relationships>`,
    [path]: model,
    ...others,
  };
  return zipSync(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.buffer ? text : strToU8(text)])),
  );
}

/** In inches: a red lid with a blue base, on a green body that is mirrored, and a copy of the body on its own. */
export const ASSEMBLY = archiveOf(
  modelXml(
    `<basematerials id="7"><base name="Red &amp; warm" displaycolor="#FF0000"/><base name="Blue" displaycolor="#0000FF"/></basematerials>
<m:colorgroup id="8"><m:color color="#00ff00"/></m:colorgroup>
<object id="1" name="lid" pid="7" pindex="0">${meshXml(block([0, 0, 0], [2, 2, 1]), (at) => at < 2 && 'pid="7" p1="1"')}</object>
<object id="2" name="body" pid="8" pindex="0">${meshXml(block([0, 0, 0], [2, 2, 2]), () => 'pid="8" p1="0"')}</object>
<object id="3"><components><component objectid="1" transform="1 0 0 0 1 0 0 0 1 0 0 2"/>
<component objectid="2" transform="-1 0 0 0 1 0 0 0 1 2 0 0"/></components></object>`,
    '<item objectid="3" transform="0 1 0 -1 0 0 0 0 1 10 0 0"/><item objectid="2"/>',
    'unit="inch"',
  ),
);
