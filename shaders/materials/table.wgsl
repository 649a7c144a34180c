// The world's materials, as `src/renderer/frame/materials/rows.ts` writes them.

struct MaterialRow {
  // The plain numbers.
  color: vec3f,
  roughness: f32,
  emission: vec3f,
  metallic: f32,
  specular: f32,
  // Which dispatch has its images and its shader. NONE if it is plain.
  batch: u32,

  // A bit for each image that it has.
  maps: u32,
  // Images to the metre.
  mapDensity: f32,
  mapOffset: vec2f,
  // Multiplies the normal map's red and green.
  mapSlope: vec2f,
  sharpness: f32,
  // The luminance of the colour image on average.
  mapMean: f32,
  // What white is in the emission image.
  mapNits: f32,

  pattern: u32,
  // From the creation's frame to the pattern's, in which its size is 1.
  toPattern: mat4x4f,
  stretch: vec3f,
  amount: f32,
  // The pattern's second colour is `second` + `secondShade` × the first.
  second: vec3f,
  secondShade: f32,
  // The length and the height of a brick, tile or plank, and the width of a joint, in sizes.
  piece: vec2f,
  joint: f32,
  // Added where the second colour is.
  secondRoughness: f32,
  seed: vec3f,
  variety: f32,
  bump: f32,
  copies: f32,

  sliders: mat4x4f,
}

@group(0) @binding(191) var<storage, read> materialRows: array<MaterialRow>;
