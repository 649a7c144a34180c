// Averages the noisy estimates over the window that matches their pattern.
import package::generated::host::TILE;
import package::shadow::estimates::{DOUBTED, EXACT, WINDOW};
import package::surface::record::surfaceAt;
import package::view::rays::pixelSideAt;
import package::view::view::{isInView, pointOn, rayThrough};

@group(0) @binding(65) var shadowEstimates: texture_2d<f32>;
@group(0) @binding(66) var shadowSharesOut: texture_storage_2d<rgba8unorm, write>;

// Each of two faces that meet at a crease keeps its own shadow.
const LEAST_COSINE = 0.85;

// In pixels: how far off this pixel's plane a neighbour may lie.
const MOST_STEP = 1.5;

// Past the picture's first row or column it wraps, to a pixel that is not in view.
fn neighbourOf(pixel: vec2u, i: u32) -> vec2u {
  return pixel + vec2u(i % WINDOW, i / WINDOW) - WINDOW / 2u;
}

// Most windows are wholly lit or wholly dark, which shows without their surfaces.
fn isEven(pixel: vec2u, shares: vec2f) -> bool {
  for (var i = 0u; i < WINDOW * WINDOW; i++) {
    if any(textureLoad(shadowEstimates, neighbourOf(pixel, i), 0).xy != shares) {
      return false;
    }
  }
  return true;
}

// A pixel that was not queried has no share, and would draw a line along every terminator if it counted.
fn filtered(pixel: vec2u, own: vec4f) -> vec2f {
  let surface = surfaceAt(pixel);
  let position = pointOn(rayThrough(pixel), surface.distance);
  let mostStep = MOST_STEP * pixelSideAt(surface.distance);
  var sums = vec4f();
  var marks = own.zw;
  for (var i = 0u; i < WINDOW * WINDOW; i++) {
    let near = neighbourOf(pixel, i);
    let other = surfaceAt(near);
    let step = dot(pointOn(rayThrough(near), other.distance) - position, surface.normal);
    if isInView(near) && abs(step) <= mostStep && dot(other.normal, surface.normal) > LEAST_COSINE {
      let estimate = textureLoad(shadowEstimates, near, 0);
      sums += select(vec4f(), vec4f(estimate.xy, 1.0, 1.0), estimate.zwzw > vec4f(0.5 * EXACT));
      marks = max(marks, estimate.zw);
    }
  }
  return mix(own.xy, sums.xy / max(sums.zw, vec2f(1.0)), saturate((marks - DOUBTED) / (1.0 - DOUBTED)));
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let own = textureLoad(shadowEstimates, pixel.xy, 0);
  let isNoisy = own.zw > vec2f(0.5 * (EXACT + DOUBTED));
  var shares = own.xy;
  if any(isNoisy) && !isEven(pixel.xy, shares) {
    shares = select(shares, filtered(pixel.xy, own), isNoisy);
  }
  textureStore(shadowSharesOut, pixel.xy, vec4f(shares, 0.0, 1.0));
}
