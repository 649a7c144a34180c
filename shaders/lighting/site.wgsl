// A point that is to be shaded.

// How much more steeply a bump may face a light than the surface under it does.
const STEEPEST_BUMP = 6.0;

struct Site {
  position: vec3f,
  // Towards the eye.
  eye: vec3f,
  // With the material's bumps, and the mesh's own.
  normal: vec3f,
  bare: vec3f,
  shadowing: vec2f,
  // The share of the sky that its surroundings leave open.
  openness: f32,
}

// The cosine at which light arrives. It falls to zero as the light sinks behind the mesh's own surface.
fn cosineAt(site: Site, towards: vec3f) -> f32 {
  return saturate(min(dot(site.normal, towards), STEEPEST_BUMP * dot(site.bare, towards)));
}

// The middle of what a lobe of this width mirrors. It never points into the surface.
fn mirroredAt(site: Site, width: f32) -> vec3f {
  let middle = mix(reflect(-site.eye, site.normal), site.normal, width);
  return normalize(middle + site.bare * max(1e-3 - dot(middle, site.bare), 0.0));
}
