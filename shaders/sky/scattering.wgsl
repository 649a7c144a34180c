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

// Two numbers from 0 to 1 that place a march's samples within its steps. No filter follows, so each
// pixel gets the whole range over a picture's samples, and its neighbours get others.
fn phasesAt(pixel: vec2u, sample: u32) -> vec2f {
  let first = fract(52.982918 * fract(dot(vec2f(pixel), vec2f(0.06711056, 0.00583715))));
  let second = dot(vec2f(pixel), vec2f(0.56984029, 0.75487767));
  return fract(vec2f(first, second) + vec2f(0.61803399, 0.41421356) * f32(sample & 1023u));
}

// The mean share of light that is left along an even stretch of this optical depth.
fn meanThrough(depth: f32) -> f32 {
  return select((1.0 - exp(-depth)) / depth, 1.0 - depth * (0.5 - depth / 6.0), depth < 0.02);
}
