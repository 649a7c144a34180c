// Averages the estimates over a window of the tile's size, which holds every direction once.
// A neighbour counts only if it lies in the pixel's own plane and faces the same way.
import package::ao::search::{AO_SIDE, NO_DEPTH, occluding, unpackEstimate};
import package::generated::host::TILE;
import package::surface::depth::{asideOf, footprintAt, spanAt};
import package::view::view::{isInView, view};

// In pixels off the plane, and as the cosine between the normals: where a neighbour ceases to count.
const FARTHEST_OFF = 2.0;
const MOST_TURNED = 0.8;

@group(0) @binding(148) var estimates: texture_2d<u32>;
@group(0) @binding(149) var opennessesOut: texture_storage_2d<r32float, write>;

fn filteredAt(pixel: vec2u) -> f32 {
  let own = unpackEstimate(textureLoad(estimates, pixel, 0));
  if own.depth == NO_DEPTH {
    return 0.0;
  }
  // A point's height along the normal is its depth times `ahead`, and its span times a ramp over the picture.
  let ahead = dot(own.normal, view.forward);
  let ramp = dot(own.normal, asideOf(vec2f(pixel)));
  let slope = 2.0 * vec2f(dot(own.normal, view.right), -dot(own.normal, view.up)) / view.size;
  let height = own.depth * ahead + spanAt(own.depth) * ramp;
  let strictness = 1.0 / max(FARTHEST_OFF * footprintAt(own.depth), 1e-12);
  // At the picture's edge the window slides inward, and stays whole.
  let corner = max(min(vec2i(pixel) - i32(AO_SIDE / 2u), vec2i(view.size) - i32(AO_SIDE)), vec2i());

  var sum = 1e-3 * vec2f(own.hidden, 1.0);
  for (var y = 0; y < i32(AO_SIDE); y++) {
    for (var x = 0; x < i32(AO_SIDE); x++) {
      let texel = min(corner + vec2i(x, y), vec2i(view.size) - 1);
      let other = unpackEstimate(textureLoad(estimates, texel, 0));
      let off = other.depth * ahead + spanAt(other.depth) * (ramp + dot(slope, vec2f(texel - vec2i(pixel)))) - height;
      let weight = saturate(2.0 - 2.0 * min(abs(off), 1e12) * strictness) * saturate(10.0 * (dot(own.normal, other.normal) - MOST_TURNED));
      sum += select(weight, 0.0, other.depth == NO_DEPTH) * vec2f(other.hidden, 1.0);
    }
  }
  return sum.x / sum.y;
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if isInView(pixel.xy) {
    let hidden = filteredAt(pixel.xy);
    textureStore(opennessesOut, pixel.xy, vec4f(select(pow(max(1.0 - hidden, 0.02), occluding.strength), 1.0, hidden == 0.0)));
  }
}
