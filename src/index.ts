// The `terrawave` entry point. It needs no GPU, DOM or Node.
export { generateGrid, type GenerateGridOptions, type GridData } from './cpu/generate-grid.js';
export { sampleHeight, sampleNormal, type SampleNormalOptions, type SampleOptions } from './cpu/reference.js';
export { sampleSurface, type SurfaceOptions } from './cpu/surface.js';
export { InputError } from './errors.js';
export { amplitudeBound, createField, type Field } from './field/field.js';
export type { Gate } from './field/gate.js';
export type { GridOptions, GridWindow } from './field/grid.js';
export { presets, type PresetName } from './recipe/presets.js';
export type { Recipe, RecipeInput } from './recipe/schema.js';
export { bandWeights, type BandWeightsOptions } from './mesh/band-weights.js';
export { bumpNormals, type BumpNormalsOptions } from './mesh/bump-normals.js';
export { displaceFbm, displaceField, displaceSpectrum } from './mesh/displace.js';
export type { DisplaceFbmOptions, DisplaceFieldOptions, DisplaceSpectrumOptions } from './mesh/displace.js';
export { edgeLengths, type EdgeLengthsOptions } from './mesh/edge-lengths.js';
export type { Mesh } from './mesh/mesh.js';
export { subdivide, type SubdivideOptions } from './mesh/subdivide.js';
export { vertexNormals } from './mesh/vertex-normals.js';
