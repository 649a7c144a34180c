// Empties the decals' texture. A render pass would take many times as long on a GPU that has few rasterizers.
import package::generated::host::TILE;

@group(0) @binding(308) var printOut: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if all(pixel.xy < textureDimensions(printOut)) {
    textureStore(printOut, pixel.xy, vec4f());
  }
}
