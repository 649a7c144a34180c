// A further level of the sky's map: the first, under the GGX lobe of one roughness as it is seen
// head on. At a roughness of 1 that lobe is the cosine, so the last level is also the diffuse light.
import package::generated::host::TILE;
import package::maths::maths::basisAround;
import package::sky::cube::{directionOfTexel, onCube};
import package::sky::scattering::spiralAt;
import package::sky::sky::{skyMapAt, skyMapOut};

struct SkyBlur {
  roughness: f32,
  taps: u32,
}

@group(0) @binding(174) var<uniform> skyBlur: SkyBlur;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  let size = textureDimensions(skyMapOut);
  if any(texel.xy >= size) {
    return;
  }
  let basis = basisAround(directionOfTexel(texel, size));
  let width = pow(skyBlur.roughness, 4.0);
  var sum = vec4f();
  for (var i = 0u; i < skyBlur.taps; i++) {
    // Only the share of the facets that mirror something above the surface.
    let share = (f32(i) + 0.5) / (f32(skyBlur.taps) * (1.0 + width));
    let cosine = 2.0 * (1.0 - share) / (1.0 + (width - 1.0) * share) - 1.0;
    sum += cosine * vec4f(skyMapAt(onCube(basis * spiralAt(i, cosine)), 0u), 1.0);
  }
  textureStore(skyMapOut, texel.xy, texel.z, sum / sum.a);
}
