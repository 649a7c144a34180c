// Apart from the tone curve, so that a user's own curve changes no export.
fn toSrgb(color: vec3f) -> vec3f {
  return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, 12.92 * color, color <= vec3f(0.0031308));
}

fn fromSrgb(stored: vec3f) -> vec3f {
  return select(pow((stored + 0.055) / 1.055, vec3f(2.4)), stored / 12.92, stored <= vec3f(0.04045));
}
