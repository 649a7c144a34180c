// What a face of glass does to a ray.
import package::view::view::view;

struct Glass {
  // The optical depth of one metre.
  absorption: vec3f,
  // Zero for a material that is not glass.
  ior: f32,
  // In metres: what an open sheet, which has no inside, counts as.
  sheet: f32,
}

// By the number of the material.
@group(0) @binding(230) var<storage, read> glasses: array<Glass>;

// The index times the cosine within the glass, for a cosine outside it.
fn innerCosine(ior: f32, cosine: f32) -> f32 {
  return sqrt(max(ior * ior - 1.0 + cosine * cosine, 1e-12));
}

// The share of unpolarised light that a face reflects.
fn fresnel(ior: f32, cosine: f32) -> f32 {
  let inner = innerCosine(ior, cosine);
  let across = (cosine - inner) / (cosine + inner);
  let along = (ior * ior * cosine - inner) / (ior * ior * cosine + inner);
  return 0.5 * (across * across + along * along);
}

// Two unit vectors square to a ray of the view.
fn axesAcross(ray: vec3f) -> mat2x3f {
  let side = normalize(cross(ray, view.up));
  return mat2x3f(side, cross(side, ray));
}
