// The view is cut into tiles across and slices in depth. Each of those has a row of words with one bit
// for every lamp, and a cluster's lamps are the bits that its tile and its slice have in common.
// Unlike lists, masks cannot overflow. A row starts with a word for each block of 32 words, whose
// bits say which of those are not empty.
import package::generated::host::LAMP_SLICES;
import package::view::view::view;

const WORD_BITS = 32u;

// The tiles reach this far, where the picture's edge is 1, so that no rounding puts a pixel outside.
const OVERSCAN = 1.01;

struct Clustering {
  suns: u32,
  lamps: u32,
  // Zero where lamps are not selected.
  tiles: vec2u,
  blocks: u32,
  // The words of a row.
  stride: u32,
  // In metres: the depth at which the slices start, and the length beyond which they grow thicker.
  nearest: f32,
  evenDepth: f32,
  slicesPerOctave: f32,
}

@group(0) @binding(50) var<uniform> clustering: Clustering;

// To the right, up and ahead.
fn alongCamera(vector: vec3f) -> vec3f {
  return vector * mat3x3f(normalize(view.right), normalize(view.up), view.forward);
}

// Half of the tiled width and height, for each metre of depth.
fn tiledSpread() -> vec2f {
  return OVERSCAN * vec2f(length(view.right), length(view.up));
}

// Their middle, likewise.
fn tiledMiddle() -> vec2f {
  return view.shift * vec2f(length(view.right), length(view.up));
}

fn sliceAt(depth: f32) -> u32 {
  let octaves = log2(1.0 + max(depth - clustering.nearest, 0.0) / clustering.evenDepth);
  return u32(clamp(octaves * clustering.slicesPerOctave, 0.0, f32(LAMP_SLICES - 1u)));
}

struct Rows {
  areKnown: bool,
  // The slices' rows come before the tiles'.
  starts: vec2u,
}

fn rowsAt(position: vec3f) -> Rows {
  let seen = alongCamera(position);
  let span = select(seen.z, view.parallel, view.parallel > 0.0);
  let reach = tiledSpread() * span;
  let aside = seen.xy - tiledMiddle() * span;
  if clustering.tiles.x == 0u || any(abs(aside) >= reach) {
    return Rows();
  }
  let tile = min(vec2u((0.5 + 0.5 * aside / reach) * vec2f(clustering.tiles)), clustering.tiles - 1u);
  return Rows(true, clustering.stride * vec2u(sliceAt(seen.z), LAMP_SLICES + tile.y * clustering.tiles.x + tile.x));
}
