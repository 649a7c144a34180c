// Puts the fog over the opaque picture and the sky. Height fog alone has no grain, and is found here.
import package::fog::fog::{distanceAt, Fog, fogBefore};
import package::fog::volumes::HAS_FOG_VOLUMES;
import package::generated::host::TILE;
import package::nits::nits::{Lit, litAt, storeLit};
import package::view::view::{isInView, view};

// As a share of a pixel's distance: neighbours that differ by this much are another surface.
const APART = 0.04;

@group(0) @binding(185) var fogs: texture_2d<f32>;

// Any nine pixels hold the whole range of a march's phases.
fn filteredFogAt(pixel: vec2u, distance: f32) -> Fog {
  var sum = vec4f();
  var total = 0.0;
  for (var i = 0u; i < 9u; i++) {
    let near = vec2u(clamp(vec2f(pixel + vec2u(i % 3u, i / 3u)) - 1.0, vec2f(), view.size - 1.0));
    let weight = saturate(1.0 - abs(distanceAt(near) - distance) / max(APART * abs(distance), 1e-9));
    sum += weight * textureLoad(fogs, near, 0);
    total += weight;
  }
  return Fog(sum.rgb / total, sum.a / total);
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  var fog = Fog();
  if HAS_FOG_VOLUMES {
    fog = filteredFogAt(pixel.xy, distanceAt(pixel.xy));
  } else {
    fog = fogBefore(pixel.xy, distanceAt(pixel.xy), vec3f(1.0));
  }
  let behind = litAt(pixel.xy);
  storeLit(pixel.xy, Lit(fog.light + fog.through * behind.light, behind.incident));
}
