const PI = 3.14159265;

fn luminanceOf(color: vec3f) -> f32 {
  return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

// Two unit vectors across a unit one, and then that. It has no branch, and no pole but a seam at z = 0.
fn basisAround(n: vec3f) -> mat3x3f {
  let side = select(-1.0, 1.0, n.z >= 0.0);
  let k = -1.0 / (side + n.z);
  let skew = n.x * n.y * k;
  return mat3x3f(vec3f(1.0 + side * n.x * n.x * k, side * skew, -side * n.x), vec3f(skew, side + n.y * n.y * k, -n.y), n);
}
