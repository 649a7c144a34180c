// Steps of the golden angle keep any few hues far apart.
fn colorOfId(id: u32) -> vec3f {
  let hue = fract(f32(id * 0x61c88647u) / 4294967296.0 + vec3f(0.0, 0.666667, 0.333333));
  return mix(vec3f(0.15), vec3f(0.95 - 0.15 * f32(id % 3u)), saturate(abs(hue * 6.0 - 3.0) - 1.0));
}
