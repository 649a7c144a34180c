// The sky's map is a cube in six layers. A face's outer texels lie exactly on its edges, so two faces
// agree there with no help from the sampler: SwiftShader's seams are black in what a shader has written.

// A table's first and last texels lie exactly on 0 and 1.
fn betweenCentres(place: vec2f, size: vec2u) -> vec2f {
  return (0.5 + saturate(place) * vec2f(size - 1u)) / vec2f(size);
}

// Its z is the face.
fn directionOfTexel(texel: vec3u, size: vec2u) -> vec3f {
  let own = vec3f(2.0 * vec2f(texel.xy) / vec2f(size - 1u) - 1.0, select(1.0, -1.0, texel.z % 2u == 1u));
  return normalize(select(select(own, own.yzx, texel.z < 4u), own.zxy, texel.z < 2u));
}

struct OnCube {
  // From 0 to 1.
  place: vec2f,
  face: u32,
}

fn onCube(direction: vec3f) -> OnCube {
  let size = abs(direction);
  let axis = select(select(2u, 1u, size.y > size.z), 0u, size.x > max(size.y, size.z));
  let own = select(select(direction, direction.zxy, axis == 1u), direction.yzx, axis == 0u);
  return OnCube(0.5 + 0.5 * own.xy / abs(own.z), 2u * axis + u32(own.z < 0.0));
}
