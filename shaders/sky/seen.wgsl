// Draws the sky in full, over the pixels in which the shading found no surface.
import package::generated::host::{NONE, TILE};
import package::nits::nits::{Lit, storeLit};
import package::sky::discs::discsAt;
import package::sky::heavens::IS_PHYSICAL;
import package::sky::layers::layersAlong;
import package::sky::scattering::phasesAt;
import package::sky::stars::starsAt;
import package::surface::record::surfaceAt;
import package::view::view::{isInView, rayThrough, view};

override HAS_STARS = false;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) || surfaceAt(pixel.xy).slot != NONE {
    return;
  }
  // Parallel rays would all show one point of the sky, so they get the land below.
  let isParallel = view.parallel > 0.0;
  let direction = select(rayThrough(pixel.xy).direction, vec3f(0.0, -1.0, 0.0), isParallel);
  let layers = layersAlong(direction, phasesAt(pixel.xy, view.sample).x);
  var beyond = vec3f();
  if IS_PHYSICAL && !isParallel {
    beyond += discsAt(pixel.xy);
  }
  if HAS_STARS && !isParallel {
    beyond += starsAt(pixel.xy);
  }
  storeLit(pixel.xy, Lit(layers.rgb + layers.a * beyond, -1.0));
}
