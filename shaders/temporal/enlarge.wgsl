// Brings one sample's light to the shown size, where there is no temporal resolve to do so.
import package::generated::host::TILE;
import package::nits::nits::{Lit, litAt, storeLit};
import package::surface::shown::{amongTexels, texelAt};
import package::temporal::blend::{blendedIncident, unweighted, weighted};
import package::view::view::isInView;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let place = amongTexels(pixel.xy);
  var sum = vec4f();
  var total = 1e-20;
  var incident = -1.0;
  for (var tap = 0u; tap < 4u; tap++) {
    let corner = floor(place) + vec2f(vec2u(tap & 1u, tap >> 1u));
    let near = 1.0 - abs(corner - place);
    let weight = near.x * near.y;
    if weight > 0.0 {
      let lit = litAt(texelAt(corner));
      sum += weight * weighted(lit.light);
      total += weight;
      incident = blendedIncident(incident, lit.incident, weight / total);
    }
  }
  storeLit(pixel.xy, Lit(unweighted(sum), incident));
}
