// Unit vectors as points on an unfolded octahedron, in one word.

fn folded(point: vec2f) -> vec2f {
  return (1.0 - abs(point.yx)) * select(vec2f(-1.0), vec2f(1.0), point >= vec2f(0.0));
}

fn packNormal(normal: vec3f) -> u32 {
  let point = normal.xy / dot(abs(normal), vec3f(1.0));
  return pack2x16snorm(select(point, folded(point), normal.z < 0.0));
}

fn unpackNormal(word: u32) -> vec3f {
  let point = unpack2x16snorm(word);
  let z = 1.0 - abs(point.x) - abs(point.y);
  return normalize(vec3f(select(point, folded(point), z < 0.0), z));
}
