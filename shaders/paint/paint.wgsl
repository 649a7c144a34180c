// Volumes that recolour the surfaces within them. A later one covers an earlier one.
import package::generated::host::{NONE, PAINTS};
import package::materials::material::Material;
import package::scene::scene::records;
import package::surface::record::Surface;

struct Paint {
  // From a position relative to the eye, to the ball or the cube that reaches from -1 to 1.
  toOwn: mat4x4f,
  color: vec3f,
  opacity: f32,
  emission: vec3f,
  softness: f32,
  // Negative to keep the surface's own.
  roughness: f32,
  metallic: f32,
  isBox: u32,
  // The one placement that it covers, or NONE for all.
  only: u32,
}

override HAS_PAINTS = false;

// Those in view. The first with no opacity ends the list.
@group(0) @binding(260) var<uniform> paints: array<Paint, PAINTS>;

fn painted(plain: Material, surface: Surface, position: vec3f) -> Material {
  var material = plain;
  for (var i = 0u; HAS_PAINTS && !surface.isCut && i < PAINTS; i++) {
    if paints[i].opacity == 0.0 {
      break;
    }
    let own = abs((paints[i].toOwn * vec4f(position, 1.0)).xyz);
    let depth = 1.0 - select(length(own), max(own.x, max(own.y, own.z)), paints[i].isBox == 1u);
    if depth <= 0.0 || (paints[i].only != NONE && paints[i].only != records[surface.slot].objectId) {
      continue;
    }
    let paint = paints[i];
    let share = paint.opacity * smoothstep(0.0, max(paint.softness, 1e-6), depth);
    material.color = mix(material.color, paint.color, share);
    material.emission = mix(material.emission, paint.emission, share);
    material.roughness = mix(material.roughness, paint.roughness, share * f32(paint.roughness >= 0.0));
    material.metallic = mix(material.metallic, paint.metallic, share * f32(paint.metallic >= 0.0));
  }
  return material;
}
