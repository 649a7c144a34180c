// Fills the window with a smaller draft of its picture.
import package::generated::host::TILE;

@group(0) @binding(215) var draft: texture_2d<f32>;
@group(0) @binding(216) var smoothSampler: sampler;
@group(0) @binding(217) var stretchedOut: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  let size = textureDimensions(stretchedOut);
  if all(pixel.xy < size) {
    textureStore(stretchedOut, pixel.xy, textureSampleLevel(draft, smoothSampler, (vec2f(pixel.xy) + 0.5) / vec2f(size), 0.0));
  }
}
