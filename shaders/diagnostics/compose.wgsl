// Lays the annotations over the developed picture. Under focus, all outside the findings' footprints
// first becomes the grey of its own luminance.
import package::display::srgb::{fromSrgb, toSrgb};
import package::generated::host::TILE;
import package::maths::maths::luminanceOf;
import package::view::view::isInView;

override FOCUSES = false;

@group(0) @binding(283) var unannotated: texture_2d<f32>;
// Its colours are multiplied by their cover.
@group(0) @binding(284) var annotations: texture_2d<f32>;
@group(0) @binding(285) var inFocus: texture_2d<f32>;
@group(0) @binding(286) var annotatedOut: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  var color = textureLoad(unannotated, pixel.xy, 0).rgb;
  let kept = select(1.0, textureLoad(inFocus, pixel.xy, 0).x, FOCUSES);
  if kept < 1.0 {
    let light = fromSrgb(saturate(color));
    color = toSrgb(mix(vec3f(luminanceOf(light)), light, kept));
  }
  let mark = textureLoad(annotations, pixel.xy, 0);
  textureStore(annotatedOut, pixel.xy, vec4f(color * (1.0 - mark.a) + mark.rgb, 1.0));
}
