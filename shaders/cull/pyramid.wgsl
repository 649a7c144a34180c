// Three levels of the depth pyramid, from the depth target or from the level before them.
import package::generated::host::TILE;
import package::view::view::view;

struct Reduction {
  // The first of the three.
  level: u32,
}

@group(0) @binding(1) var<uniform> reduction: Reduction;
@group(0) @binding(2) var finer: texture_2d<f32>;
@group(0) @binding(3) var first: texture_storage_2d<r32float, write>;
@group(0) @binding(4) var second: texture_storage_2d<r32float, write>;
@group(0) @binding(5) var third: texture_storage_2d<r32float, write>;

fn childOf(texel: vec2u, child: u32) -> vec2u {
  return 2u * texel + vec2u(child & 1u, child >> 1u);
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) texel: vec3u) {
  // The last of the finer texels that lies in the picture. It stands for all beyond it.
  let last = (vec2u(view.size) - 1u) >> vec2u(reduction.level);
  if any(8u * texel.xy > last) {
    return;
  }
  var farthest = vec3f(1.0);
  for (var i = 0u; i < 4u; i++) {
    let middle = childOf(texel.xy, i);
    farthest.y = 1.0;
    for (var j = 0u; j < 4u; j++) {
      let fine = childOf(middle, j);
      farthest.x = 1.0;
      for (var k = 0u; k < 4u; k++) {
        farthest = min(farthest, vec3f(textureLoad(finer, min(childOf(fine, k), last), 0).x));
      }
      textureStore(first, fine, farthest.xxxx);
    }
    textureStore(second, middle, farthest.yyyy);
  }
  textureStore(third, texel.xy, farthest.zzzz);
}
