@group(0) @binding(173) var skyMapOut: texture_storage_2d_array<rgba16float, write>;

// Through the centre of a texel of the level that is being written. Its z is the cube's face.
fn directionOfTexel(texel: vec3u) -> vec3f {
  let place = 2.0 * (vec2f(texel.xy) + 0.5) / vec2f(textureDimensions(skyMapOut)) - 1.0;
  let side = select(1.0, -1.0, texel.z % 2u == 1u);
  let onX = vec3f(side, -place.y, -side * place.x);
  let onY = vec3f(place.x, side, side * place.y);
  let onZ = vec3f(side * place.x, -place.y, side);
  return normalize(select(select(onZ, onY, texel.z < 4u), onX, texel.z < 2u));
}
