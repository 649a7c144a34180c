import package::lighting::shade::Material;

// What the draws of one creation share.
@group(1) @binding(0) var<storage, read> placementMatrices: array<mat4x4f>;
@group(1) @binding(1) var<storage, read> placementIds: array<u32>;
@group(1) @binding(2) var<storage, read> palette: array<Material>;
