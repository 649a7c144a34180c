// A mean key of the brighter part of the picture, without its very brightest: a lamp in view, or a
// patch of sun on a floor, does not darken a room. Sums are whole numbers, so every run agrees.
import package::exposure::exposure::{Adaptation, UNLIT};
import package::generated::host::LANES;

// The shares of the picture's weight, from the darkest, between which it is read.
const READ = vec2f(0.55, 0.96);
// In stops above the first that is read: nothing counts as brighter.
const GLARE = 6.0;

// One for each stop, from this one up.
const BINS = 64u;
const FIRST_STOP = -24.0;
const UNITS = 512.0;

@group(0) @binding(121) var keys: texture_2d<f32>;
@group(0) @binding(122) var<storage, read_write> adapting: Adaptation;

var<workgroup> weights: array<atomic<u32>, BINS>;
// Of each weight times its key's place within the bin.
var<workgroup> moments: array<atomic<u32>, BINS>;

@compute @workgroup_size(LANES)
fn main(@builtin(local_invocation_index) lane: u32) {
  let size = textureDimensions(keys);
  for (var i = lane; i < size.x * size.y; i += LANES) {
    let texel = textureLoad(keys, vec2u(i % size.x, i / size.x), 0);
    let place = clamp(texel.x - FIRST_STOP, 0.0, f32(BINS) - 0.001);
    let weight = u32(UNITS * texel.y);
    atomicAdd(&weights[u32(place)], weight);
    atomicAdd(&moments[u32(place)], weight * u32(UNITS * fract(place) + 0.5));
  }
  workgroupBarrier();
  if lane > 0u {
    return;
  }
  var total = 0.0;
  for (var bin = 0u; bin < BINS; bin++) {
    total += f32(atomicLoad(&weights[bin]));
  }
  let span = READ * total;
  var below = 0.0;
  var sum = 0.0;
  var first = UNLIT;
  for (var bin = 0u; bin < BINS; bin++) {
    let weight = f32(atomicLoad(&weights[bin]));
    let key = FIRST_STOP + f32(bin) + f32(atomicLoad(&moments[bin])) / (UNITS * max(weight, 1.0));
    let read = max(min(below + weight, span.y) - max(below, span.x), 0.0);
    first = select(first, key, first == UNLIT && read > 0.0);
    // A mean of square roots lets an evening sky keep its colour, as one of logarithms would not.
    sum += read * exp2(0.5 * min(key, first + GLARE));
    below += weight;
  }
  adapting.metered = select(UNLIT, 2.0 * log2(sum / (span.y - span.x)), total > 0.0);
}
