// Evenly spread rays seldom meet a small bright thing, and so make blotches of it. Some rays are therefore
// aimed into balls around the brightest glowing parts, and every ray is weighed by both ways to get it.
import package::generated::host::GLOWS;
import package::maths::maths::PI;
import package::maths::sequence::{depthOfCone, withinCone};
import package::trace::walk::tracing;

struct Glow {
  centre: vec3f,
  radius: f32,
  // Its nits times its area.
  power: f32,
}

@group(0) @binding(274) var<uniform> glows: array<Glow, GLOWS>;

// The squared sine of a ball that fills so much of the view that any ray finds it.
const WIDEST = 0.7;

struct Aimed {
  axis: vec3f,
  squaredSine: f32,
  weight: f32,
}

fn aimAt(index: u32, start: vec3f) -> Aimed {
  let offset = glows[index].centre - start;
  let squared = max(dot(offset, offset), 1e-12);
  // Float32 cannot tell whether a direction lies within a narrower cone.
  let squaredSine = max(glows[index].radius * glows[index].radius / squared, 1e-6);
  return Aimed(offset * inverseSqrt(squared), squaredSine, select(0.0, glows[index].power / squared, squaredSine < WIDEST));
}

// Zero if there is nothing to aim at.
fn glowWeightsAt(start: vec3f) -> f32 {
  var sum = 0.0;
  for (var i = 0u; i < tracing.glowCount; i++) {
    sum += aimAt(i, start).weight;
  }
  return sum;
}

fn towardsGlow(start: vec3f, weights: f32, point: vec2f) -> vec3f {
  var left = point.x * weights;
  var chosen = Aimed();
  var within = 0.0;
  for (var i = 0u; i < tracing.glowCount && left >= 0.0; i++) {
    let aimed = aimAt(i, start);
    if aimed.weight > 0.0 {
      chosen = aimed;
      within = left / aimed.weight;
    }
    left -= aimed.weight;
  }
  return withinCone(chosen.axis, chosen.squaredSine, vec2f(min(within, 0.999), point.y));
}

// How likely that gives a direction, for each steradian.
fn glowDensity(start: vec3f, weights: f32, direction: vec3f) -> f32 {
  var sum = 0.0;
  for (var i = 0u; i < tracing.glowCount; i++) {
    let aimed = aimAt(i, start);
    let aside = cross(aimed.axis, direction);
    if dot(aside, aside) <= aimed.squaredSine && dot(aimed.axis, direction) > 0.0 {
      sum += aimed.weight / (2.0 * PI * depthOfCone(aimed.squaredSine));
    }
  }
  return sum / max(weights, 1e-30);
}
