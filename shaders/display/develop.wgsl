// Turns nits into the display's colours.
import package::bloom::bloom::throughLens;
import package::display::luminance::falseColorOf;
import package::display::palette::colorOfId;
import package::display::tone::displayed;
import package::exposure::retouch::{adaptedShare, sharpened};
import package::generated::host::{DEBUG_BLOOM, DEBUG_DEPTH, DEBUG_INDIRECT, DEBUG_LEVEL, DEBUG_LUMINANCE, DEBUG_MATERIAL_ID, DEBUG_NORMAL, DEBUG_OFF, DEBUG_PROBES, DEBUG_RATES, NONE, TILE};
import package::grid::grid::gridAlong;
import package::nits::nits::litAt;
import package::surface::record::{Surface, veilOf};
import package::surface::shown::shownSurfaceAt;
import package::view::view::{isInView, rayThrough, view};

override HAS_DIAGNOSIS = false;

// The bloom view shows the scattered light alone, three stops up.
const BLOOM_GAIN = 8.0;

// A feature's own debug view, in the display's colours.
@group(0) @binding(71) var diagnosis: texture_2d<f32>;
@group(0) @binding(72) var developedOut: texture_storage_2d<rgba16float, write>;

// The scattered light is never sharpened.
fn photographed(pixel: vec2u, surface: Surface) -> vec3f {
  let lit = litAt(pixel);
  let isBloom = view.debugView == DEBUG_BLOOM;
  let direct = select(sharpened(lit.light, pixel) * adaptedShare(lit, pixel), vec3f(), isBloom);
  return displayed(mix(throughLens(direct, pixel, view.size), direct, veilOf(surface)) * select(1.0, BLOOM_GAIN, isBloom), pixel);
}

fn debugColor(surface: Surface) -> vec3f {
  if surface.slot == NONE {
    return vec3f();
  }
  if view.debugView == DEBUG_DEPTH {
    let range = log(view.depthRange);
    return vec3f(mix(1.0, 0.1, saturate((log(max(surface.distance, 1e-9)) - range.x) / (range.y - range.x))));
  }
  if view.debugView == DEBUG_NORMAL {
    return surface.normal * 0.5 + 0.5;
  }
  if view.debugView == DEBUG_MATERIAL_ID {
    return colorOfId(surface.material);
  }
  // The view of a feature that does not run is white.
  return select(vec3f(1.0), colorOfId(surface.level) * (0.75 + 0.25 * surface.normal.y), view.debugView == DEBUG_LEVEL);
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let surface = shownSurfaceAt(pixel.xy);
  var color: vec3f;
  if any(vec4u(view.debugView) == vec4u(DEBUG_OFF, DEBUG_BLOOM, DEBUG_INDIRECT, DEBUG_PROBES)) || view.debugView == DEBUG_RATES {
    let grid = gridAlong(rayThrough(pixel.xy), select(surface.distance, 1e30, surface.slot == NONE));
    color = mix(photographed(pixel.xy, surface), grid.rgb, grid.a);
  } else if view.debugView == DEBUG_LUMINANCE {
    color = falseColorOf(litAt(pixel.xy).light);
  } else if HAS_DIAGNOSIS {
    color = textureLoad(diagnosis, pixel.xy, 0).rgb;
  } else {
    color = debugColor(surface);
  }
  textureStore(developedOut, pixel.xy, vec4f(color, 1.0));
}
