// Blends a moving picture's sample with what the frame before showed of the same surfaces.
import package::generated::host::{LIVE_FACE, TILE};
import package::nits::nits::{Lit, litAt, storeLit};
import package::surface::record::surfaceAt;
import package::surface::shown::{amongTexels, sampling, texelAt};
import package::temporal::blend::{blendedIncident, unweighted, weighted};
import package::temporal::history::{clipped, historyAt, Spread, spreadOver};
import package::view::view::{isInView, view};

override HAS_VIEWS = false;

// For each square pixel of distance from a texel, and for each square texel where there is no history.
const SHARP = 5.0;
const WIDE = 2.5;

// How many frames' worth the history counts for at most. Each frame of movement blurs it a little.
const MEMORY = vec2f(10.0, 4.5);
// In pixels a frame: where the second of those holds.
const BRISK = 1.0;
// In heights of the picture a frame. Past this, the eye sees no steps in an edge, but would see a trail.
const TOO_FAST = 0.12;

// Of a pixel that goes by a neighbour's movement. With more, an edge would drag what is behind it along.
const BORROWED_AGE = 1.0;

// The shift in texels to the frame before, the depth as a share of the world's, and the age: zero if it was not seen.
@group(0) @binding(225) var tracks: texture_2d<f32>;

// A view within this one has its own history, and what a live screen shows does not move with the screen.
fn isAmidLiveFace(middle: vec2f) -> bool {
  var isLive = HAS_VIEWS;
  for (var tap = 0u; isLive && tap < 9u; tap++) {
    isLive = surfaceAt(texelAt(middle + vec2f(vec2u(tap % 3u, tap / 3u)) - 1.0)).face >= LIVE_FACE;
  }
  return isLive;
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let place = amongTexels(pixel.xy);
  let middle = floor(place + 0.5);
  let isLive = isAmidLiveFace(middle);
  if isLive && all(sampling.scale == vec2f(1.0)) {
    storeLit(pixel.xy, litAt(pixel.xy));
    return;
  }
  var sharp = vec4f();
  var wide = vec4f();
  var totals = vec2f();
  var spread = Spread(vec4f(1e38), vec4f(-1e38), vec4f(), vec4f());
  // An edge moves with the nearest surface.
  var track = vec4f(0.0, 0.0, 1e38, 0.0);
  for (var tap = 0u; tap < 9u; tap++) {
    let near = middle + vec2f(vec2u(tap % 3u, tap / 3u)) - 1.0;
    let light = weighted(litAt(texelAt(near)).light);
    let gap = near - place;
    // Between a pixel's size and a texel's. With the pixel's own, smaller samples would speckle an edge.
    let apart = gap / sqrt(sampling.scale);
    let weights = exp(-vec2f(SHARP * dot(apart, apart), WIDE * dot(gap, gap)));
    sharp += weights.x * light;
    wide += weights.y * light;
    totals += weights;
    spread = spreadOver(spread, light);
    let other = textureLoad(tracks, texelAt(near), 0);
    track = select(track, other, other.w > 0.0 && other.z < track.z && all(abs(gap) < vec2f(1.0)));
  }

  let own = textureLoad(tracks, texelAt(middle), 0);
  let borrowed = select(1.0, saturate(2.0 * distance(own.xy, track.xy)), own.w > 0.0);
  let age = mix(track.w, min(track.w, BORROWED_AGE), borrowed);
  let shift = track.xy / sampling.scale;
  let speed = length(shift);
  let most = mix(MEMORY.x, MEMORY.y, saturate(speed / BRISK)) * saturate(2.0 - 2.0 * speed / (TOO_FAST * view.size.y));
  let memory = min(age * sampling.scale.y, most) * f32(!isLive);

  // The less is remembered, the more the gaps between the texels need filling.
  let filling = mix(1.0, 0.005, saturate(2.0 * memory));
  var sum = sharp + filling * wide;
  var incident = litAt(texelAt(middle)).incident;
  if memory > 0.0 {
    let history = historyAt(vec2f(pixel.xy) + shift);
    sum += memory * clipped(history.light, spread);
    incident = blendedIncident(incident, history.incident, memory / (memory + totals.x + filling * totals.y));
  }
  storeLit(pixel.xy, Lit(unweighted(sum), incident));
}
