import package::maths::maths::PI;

// Henyey and Greenstein's share of scattered light for each steradian, by the cosine of its turn.
fn lobe(cosine: f32, forwardness: f32) -> f32 {
  let spread = 1.0 + forwardness * (forwardness - 2.0 * cosine);
  return (1.0 - forwardness * forwardness) / (4.0 * PI * spread * sqrt(spread));
}

// A unit vector with this z, turned about Z by the golden angle for each index.
fn spiralAt(index: u32, z: f32) -> vec3f {
  let turn = 2.0 * PI * (fract(f32(index) * 0.61803399) - 0.5);
  return vec3f(sqrt(saturate(1.0 - z * z)) * vec2f(cos(turn), sin(turn)), z);
}
