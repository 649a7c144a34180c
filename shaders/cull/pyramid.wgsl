// One level of the depth pyramid, from the depth target or from the level before.
import package::generated::host::TILE;
import package::view::view::view;

struct Reduction {
  level: u32,
}

@group(0) @binding(3) var finer: texture_2d<f32>;
@group(0) @binding(1) var coarser: texture_storage_2d<r32float, write>;
@group(0) @binding(2) var<uniform> reduction: Reduction;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  // The last of the finer texels that lies in the picture.
  let last = (vec2u(view.size) - 1u) >> vec2u(reduction.level);
  let first = 2u * texel.xy;
  if any(first > last) {
    return;
  }
  let second = min(first + 1u, last);
  let farthest = min(
    min(textureLoad(finer, first, 0).x, textureLoad(finer, vec2u(second.x, first.y), 0).x),
    min(textureLoad(finer, second, 0).x, textureLoad(finer, vec2u(first.x, second.y), 0).x),
  );
  textureStore(coarser, texel.xy, vec4f(farthest));
}
