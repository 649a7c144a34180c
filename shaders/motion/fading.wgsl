// One placement can be thinned in a view. It loses other pixels in each sample, which the resolve
// puts together. A shadow map is drawn without this.
import package::generated::host::CLUSTER_TRIANGLES;
import package::maths::pattern::patternAt;
import package::raster::corner::clusters;
import package::scene::scene::records;
import package::view::view::view;

struct Fading {
  id: u32,
  // Its other part, while it straddles a portal. Otherwise `id` again.
  twin: u32,
  // The share of its pixels that are left out.
  lost: f32,
}

@group(0) @binding(255) var<uniform> fading: Fading;

// `record` is as the visibility record has it.
fn isFadedOut(record: u32, pixel: vec2u) -> bool {
  return fading.lost > 0.0
    && any(vec2u(records[clusters[(record - 1u) / CLUSTER_TRIANGLES].slot].objectId) == vec2u(fading.id, fading.twin))
    && fract(patternAt(pixel, 0u) + 0.61803399 * f32(view.sample & 1023u)) < fading.lost;
}
