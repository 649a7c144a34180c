// Adds a smaller sample to the mean of a still picture's window. Each pixel takes the texels that
// fell within it, so the window ends with the detail of the shown size.
import package::generated::host::TILE;
import package::nits::nits::{Lit, litAt, storeLit};
import package::surface::shown::{amongTexels, sampling, texelAt};
import package::temporal::blend::{blended, blendedIncident, earlierAt, unweighted, weighted};
import package::view::view::{isInView, view};

// For each square pixel of distance. This bell is a little narrower than a pixel.
const FALLOFF = 8.0;

// The first sample is also spread between its texels, so that no pixel starts with nothing.
const SPREAD = 0.05;

@group(0) @binding(212) var earlierWeights: texture_2d<f32>;
@group(0) @binding(213) var weightsOut: texture_storage_2d<r32float, write>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let place = amongTexels(pixel.xy);
  var sum = vec4f();
  var total = 0.0;
  var incident = -1.0;
  for (var tap = 0u; tap < 4u; tap++) {
    let corner = floor(place) + vec2f(vec2u(tap & 1u, tap >> 1u));
    let gap = abs(corner - place);
    let inPixels = gap / sampling.scale;
    let spread = select(0.0, SPREAD * (1.0 - gap.x) * (1.0 - gap.y), view.sample == 0u);
    let weight = exp(-FALLOFF * dot(inPixels, inPixels)) + spread + 1e-9;
    let lit = litAt(texelAt(corner));
    sum += weight * weighted(lit.light);
    total += weight;
    incident = blendedIncident(incident, lit.incident, weight / total);
  }
  var lit = Lit(unweighted(sum), incident);
  if view.sample > 0u {
    let before = textureLoad(earlierWeights, pixel.xy, 0).x;
    lit = blended(earlierAt(pixel.xy), lit, total / (before + total));
    total += before;
  }
  storeLit(pixel.xy, lit);
  textureStore(weightsOut, pixel.xy, vec4f(total));
}
