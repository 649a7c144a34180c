// What rays know of the materials and the lamps, as `src/renderer/frame/trace/sources.ts` writes it.
import package::materials::material::Material;
import package::trace::walk::{moveOn, tracing, Walk};

// Three rows for each material, and then a tree of the unmoving lamps' reaches.
@group(0) @binding(273) var<storage, read> sources: array<vec4u>;

// With its images and its pattern averaged.
fn meanMaterial(number: u32) -> Material {
  let first = bitcast<vec4f>(sources[3u * number]);
  let second = bitcast<vec4f>(sources[3u * number + 1u]);
  return Material(first.rgb, first.a, second.rgb, second.a, bitcast<f32>(sources[3u * number + 2u].x));
}

// A walk over the lamps that may reach to within a margin of a point.
struct Nearby {
  // The current one's place in `lights`.
  index: u32,
  walk: Walk,
  isOver: bool,
  least: vec3f,
  greatest: vec3f,
}

fn lampsNear(position: vec3f, margin: f32) -> Nearby {
  let inWorld = tracing.origin + (tracing.originRest + position);
  return Nearby(0u, Walk(tracing.lamps.x, tracing.lamps.y, 1u, 0u), tracing.lamps.y == 0u, inWorld - margin, inWorld + margin);
}

fn nextLamp(nearby: ptr<function, Nearby>) -> bool {
  var walk = (*nearby).walk;
  var isOver = (*nearby).isOver;
  while walk.node < walk.firstLeaf && !isOver {
    let at = walk.address + 3u * walk.node;
    let a = bitcast<vec4f>(sources[at]);
    let b = bitcast<vec4f>(sources[at + 1u]);
    let c = bitcast<vec4f>(sources[at + 2u]);
    let left = all(a.xyz <= (*nearby).greatest) && all(vec3f(a.w, b.xy) >= (*nearby).least);
    let right = all(vec3f(b.zw, c.x) <= (*nearby).greatest) && all(c.yzw >= (*nearby).least);
    if left || right {
      walk.node = 2u * walk.node + u32(!left);
      walk.trail = 2u * walk.trail + u32(left && right);
    } else {
      isOver = !moveOn(&walk);
    }
  }
  if isOver {
    return false;
  }
  (*nearby).index = sources[walk.address + 2u * walk.firstLeaf + walk.node].x;
  (*nearby).isOver = !moveOn(&walk);
  (*nearby).walk = walk;
  return true;
}
