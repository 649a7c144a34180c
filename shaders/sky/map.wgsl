// The sky as a mirror shows it: the first level of its map.
import package::generated::host::TILE;
import package::sky::cube::{directionOfTexel, skyMapOut};
import package::sky::layers::layersAlong;
import package::sky::sky::inUnits;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  textureStore(skyMapOut, texel.xy, texel.z, inUnits(layersAlong(directionOfTexel(texel), 0.5).rgb));
}
