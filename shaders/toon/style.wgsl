struct Toon {
  // The lines' albedo. Negative for the surface's own, darkened.
  ink: vec3f,
  // Of the lines, in rendered pixels.
  width: f32,
  // The cosine between two normals that have a fold between them.
  crease: f32,
  // One over the metres at which lines have faded away.
  fading: f32,
  bands: f32,
  softness: f32,
  highlight: f32,
  rim: f32,
}

@group(0) @binding(150) var<uniform> toon: Toon;
