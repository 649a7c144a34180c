// Writes the finished picture, with the outlines over it.
import package::generated::host::TILE;
import package::outline::outline::outlineAt;
import package::view::view::isInView;

@group(0) @binding(73) var developed: texture_2d<f32>;
@group(0) @binding(74) var pictureOut: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if isInView(pixel.xy) {
    let outline = outlineAt(pixel.xy);
    let color = mix(textureLoad(developed, pixel.xy, 0).rgb, outline.rgb, outline.a);
    textureStore(pictureOut, pixel.xy, vec4f(color, 1.0));
  }
}
