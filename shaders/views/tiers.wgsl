// Tints what is rated by how often it is brought up to date, and leaves the rest grey.
import package::generated::host::{NONE, TILE, TINTED_BODIES};
import package::maths::maths::luminanceOf;
import package::nits::nits::{Lit, litAt, storeLit};
import package::scene::scene::records;
import package::surface::record::surfaceAt;
import package::view::view::isInView;

struct Tiers {
  // In metres: where the far cascade starts.
  far: f32,
  // Each tier is counted from 1, and 0 is none.
  farTier: u32,
  bodies: u32,
}

struct BodyTier {
  @size(8) id: u32,
  @size(8) tier: u32,
}

@group(0) @binding(322) var<uniform> tiers: Tiers;
@group(0) @binding(323) var<uniform> bodyTiers: array<BodyTier, TINTED_BODIES>;

fn tierAt(pixel: vec2u) -> u32 {
  let surface = surfaceAt(pixel);
  if surface.face != 0u {
    return surface.level;
  }
  if surface.slot == NONE {
    return 0u;
  }
  for (var i = 0u; i < tiers.bodies; i++) {
    if bodyTiers[i].id == records[surface.slot].objectId {
      return bodyTiers[i].tier;
    }
  }
  return select(0u, tiers.farTier, surface.distance > tiers.far);
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let tints = array(vec3f(1.0), vec3f(0.15, 1.3, 0.2), vec3f(1.4, 1.0, 0.05), vec3f(2.4, 0.25, 0.2));
  let lit = litAt(pixel.xy);
  let tier = tierAt(pixel.xy);
  let grey = mix(luminanceOf(lit.light), max(lit.incident, 0.0), select(0.0, 0.2, tier > 0u));
  storeLit(pixel.xy, Lit(grey * tints[tier], lit.incident));
}
