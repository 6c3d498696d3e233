// The names that the 3MF specification fixes: https://3mf.io/spec/

const SCHEMAS = 'http://schemas.microsoft.com/3dmanufacturing';

export const CORE = `${SCHEMAS}/core/2015/02`;
export const MATERIALS = `${SCHEMAS}/material/2015/02`;
export const PRODUCTION = `${SCHEMAS}/production/2015/06`;
export const MODEL_RELATION = `${SCHEMAS}/2013/01/3dmodel`;
export const USUAL_MODEL = '3D/3dmodel.model';

/** #RRGGBB, or #RRGGBBAA. A colour with no name of its own is read as a material of this name. */
export const HEX_COLOR = /^#([\da-f]{2}){3,4}$/i;
