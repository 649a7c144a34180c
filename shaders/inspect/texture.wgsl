// Shows a pass's texture in place of the picture. Whole numbers and floats come by separate bindings.
import package::display::palette::colorOfId;
import package::display::tone::displayed;
import package::generated::host::{SHOW_DEPTH, SHOW_IDS, SHOW_MAP, SHOW_METRES, SHOW_NITS, SHOW_STOPS, SHOW_SURFACES, NONE, TILE};
import package::meshes::normals::unpackNormal;
import package::view::view::{isInView, view};

struct Showing {
  // Texels for each pixel.
  scale: vec2f,
  kind: u32,
  near: f32,
}

@group(0) @binding(1) var<uniform> showing: Showing;
@group(0) @binding(2) var floats: texture_2d<f32>;
@group(0) @binding(3) var words: texture_2d<u32>;
@group(0) @binding(4) var shownOut: texture_storage_2d<rgba16float, write>;

fn colorAt(pixel: vec2u) -> vec3f {
  let texel = vec2u((vec2f(pixel) + 0.5) * showing.scale);
  let value = textureLoad(floats, texel, 0).rgb;
  let word = textureLoad(words, texel, 0);
  if showing.kind == SHOW_IDS {
    return select(colorOfId(word.x * word.x), vec3f(), word.x == 0u || word.x == NONE);
  }
  if showing.kind == SHOW_SURFACES {
    return select(mix(colorOfId(word.x), unpackNormal(word.y) * 0.5 + 0.5, 0.6), vec3f(), word.x == NONE);
  }
  if showing.kind == SHOW_METRES || (showing.kind == SHOW_DEPTH && showing.near > 0.0) {
    let metres = select(showing.near / max(value.x, 1e-20), max(value.x, 1e-20), showing.kind == SHOW_METRES);
    let range = log(view.depthRange);
    return vec3f(1.0 - saturate((log(metres) - range.x) / (range.y - range.x)));
  }
  if showing.kind == SHOW_NITS || showing.kind == SHOW_STOPS {
    return displayed(select(value, 0.5 * exp2(value.xxx), showing.kind == SHOW_STOPS), pixel);
  }
  return select(value, value.xxx, showing.kind == SHOW_MAP || showing.kind == SHOW_DEPTH);
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if isInView(pixel.xy) {
    textureStore(shownOut, pixel.xy, vec4f(colorAt(pixel.xy), 1.0));
  }
}
