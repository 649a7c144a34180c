// Directions as points of an unfolded octahedron, from -1 to 1.

fn folded(point: vec2f) -> vec2f {
  return (1.0 - abs(point.yx)) * select(vec2f(-1.0), vec2f(1.0), point >= vec2f(0.0));
}

fn onOctahedron(direction: vec3f) -> vec2f {
  let point = direction.xy / dot(abs(direction), vec3f(1.0));
  return select(point, folded(point), direction.z < 0.0);
}

// The sizes of its three parts add up to 1.
fn offOctahedron(point: vec2f) -> vec3f {
  let z = 1.0 - abs(point.x) - abs(point.y);
  return vec3f(select(point, folded(point), z < 0.0), z);
}
