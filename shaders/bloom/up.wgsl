// Adds a level's share to the sum of all that are coarser.
import package::bloom::resample::spread;
import package::bloom::level::{level, levelOut, resampled};
import package::generated::host::TILE;

@group(0) @binding(133) var ownLevel: texture_2d<f32>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  if any(vec2f(texel.xy) >= level.texels) {
    return;
  }
  var sum = level.share * textureLoad(ownLevel, texel.xy, 0).rgb;
  if level.cells.x > 0.0 {
    sum += spread(resampled, level.cells, texel.xy, level.texels, true);
  }
  textureStore(levelOut, texel.xy, vec4f(sum, 1.0));
}
