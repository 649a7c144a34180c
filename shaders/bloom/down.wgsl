import package::bloom::resample::reduced;
import package::bloom::level::{level, levelOut, resampled};
import package::generated::host::TILE;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  if all(vec2f(texel.xy) < level.texels) {
    textureStore(levelOut, texel.xy, vec4f(reduced(resampled, level.cells, texel.xy, level.texels), 1.0));
  }
}
