// Numbers that look random, and points that are spread more evenly than random ones.
import package::maths::maths::{basisAround, PI};

fn scrambled(value: u32) -> u32 {
  let first = (value ^ (value >> 16u)) * 0x21f0aaadu;
  let second = (first ^ (first >> 15u)) * 0x735a2d97u;
  return second ^ (second >> 15u);
}

// From 0 up to 1.
fn sharesOf(words: vec2u) -> vec2f {
  return vec2f(words >> vec2u(8u)) / 16777216.0;
}

// Sobol's first two dimensions, with their bits in reverse. The second is Pascal's triangle modulo 2.
fn reversedSobol(index: u32) -> vec2u {
  var second = index ^ ((index >> 1u) & 0x55555555u);
  second ^= (second >> 2u) & 0x33333333u;
  second ^= (second >> 4u) & 0x0f0f0f0fu;
  second ^= (second >> 8u) & 0x00ff00ffu;
  return vec2u(index, second ^ (second >> 16u));
}

// Each bit is flipped by the seed and by the bits below it alone, which keeps strata whole.
fn stirred(word: u32, seed: u32) -> u32 {
  var value = word + seed;
  value ^= value * 0x6c50b47cu;
  value *= (seed >> 15u) | 1u;
  return value ^ (value * 0x8d22f6e6u);
}

// Any aligned run of 2ⁿ of these has one point in each of 2ⁿ equal strata. Two seeds' are unrelated.
fn evenPoint(index: u32, seed: u32) -> vec2f {
  let own = scrambled(seed);
  let point = reversedSobol(reverseBits(stirred(reverseBits(index), own)));
  return sharesOf(reverseBits(vec2u(stirred(point.x, scrambled(own + 1u)), stirred(point.y, scrambled(own + 2u)))));
}

// At this cosine from a unit axis, and this share of a turn about it.
fn around(axis: vec3f, cosine: f32, turn: f32) -> vec3f {
  let sine = sqrt(saturate(1.0 - cosine * cosine));
  return basisAround(axis) * vec3f(sine * cos(2.0 * PI * turn), sine * sin(2.0 * PI * turn), cosine);
}

// One minus the cosine at a cone's edge, without the rounding that a narrow one would suffer.
fn depthOfCone(squaredSine: f32) -> f32 {
  return squaredSine / (1.0 + sqrt(saturate(1.0 - squaredSine)));
}

fn withinCone(axis: vec3f, squaredSine: f32, point: vec2f) -> vec3f {
  let drop = point.x * depthOfCone(squaredSine);
  let sine = sqrt(drop * (2.0 - drop));
  return basisAround(axis) * vec3f(sine * cos(2.0 * PI * point.y), sine * sin(2.0 * PI * point.y), 1.0 - drop);
}
