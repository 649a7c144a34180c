// The sky as a mirror shows it: the first level of its map.
import package::generated::host::TILE;
import package::sky::cube::directionOfTexel;
import package::sky::layers::layersAlong;
import package::sky::sky::{inUnits, skyMapOut};

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  let size = textureDimensions(skyMapOut);
  if any(texel.xy >= size) {
    return;
  }
  textureStore(skyMapOut, texel.xy, texel.z, inUnits(layersAlong(directionOfTexel(texel, size), 0.5).rgb));
}
