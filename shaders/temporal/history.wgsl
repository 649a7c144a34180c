// Reads the picture of the frame before between its pixels, and holds it to what is seen now.
import package::temporal::blend::{earlierAt, weighted};
import package::view::view::view;

// In standard deviations of the texels around: how far a history may lie from their mean.
const LEEWAY = 1.5;

const CRISPNESS = 0.125;

struct History {
  // Weighted.
  light: vec4f,
  incident: f32,
}

// For the pixels at -1, 0, 1 and 2. Catmull-Rom's alone lose fine detail half way between two, again
// in each frame. What is added to them makes up for that, and shifts nothing.
fn cubicWeights(t: f32) -> vec4f {
  let rest = 1.0 - t;
  return 0.5 * vec4f(-t * rest * rest, 2.0 + t * t * (3.0 * t - 5.0), 2.0 + rest * rest * (3.0 * rest - 5.0), -rest * t * t)
    + CRISPNESS * t * rest * vec4f(-1.0, 1.0, 1.0, -1.0);
}

fn weightedAt(place: vec2f) -> vec4f {
  return weighted(earlierAt(vec2u(clamp(place, vec2f(), view.size - 1.0))).light);
}

// A linear filter would blur a little more with each frame. This one leaves out the four corners,
// which weigh next to nothing, and stays within the four pixels around, so that it does not ring.
fn historyAt(place: vec2f) -> History {
  let first = floor(place);
  let across = cubicWeights(place.x - first.x);
  let down = cubicWeights(place.y - first.y);
  var sum = vec4f();
  var total = 0.0;
  var least = vec4f(1e38);
  var greatest = vec4f();
  for (var corner = 0u; corner < 4u; corner++) {
    let isFar = vec2((corner & 1u) == 1u, corner >= 2u);
    let inner = first + vec2f(isFar);
    let outward = 2.0 * vec2f(isFar) - 1.0;
    let x = select(across.yx, across.zw, isFar.x);
    let y = select(down.yx, down.zw, isFar.y);
    let light = weightedAt(inner);
    sum += x.x * y.x * light + x.y * y.x * weightedAt(inner + vec2f(outward.x, 0.0))
      + x.x * y.y * weightedAt(inner + vec2f(0.0, outward.y));
    total += x.x * y.x + x.y * y.x + x.x * y.y;
    least = min(least, light);
    greatest = max(greatest, light);
  }
  let nearest = vec2u(clamp(place + 0.5, vec2f(), view.size - 1.0));
  return History(clamp(sum / total, least, greatest), earlierAt(nearest).incident);
}

// Of nine weighted lights.
struct Spread {
  least: vec4f,
  greatest: vec4f,
  mean: vec4f,
  meanSquare: vec4f,
}

fn spreadOver(spread: Spread, light: vec4f) -> Spread {
  return Spread(min(spread.least, light), max(spread.greatest, light), spread.mean + light / 9.0, spread.meanSquare + light * light / 9.0);
}

// Draws it straight towards the mean, which keeps its hue from drifting. The weight is held too: very
// bright lights differ in little else.
fn clipped(light: vec4f, spread: Spread) -> vec4f {
  let deviation = sqrt(max(spread.meanSquare - spread.mean * spread.mean, vec4f()));
  let away = abs(light - spread.mean).rgb;
  let room = LEEWAY * deviation.rgb + 0.002 * spread.mean.rgb;
  let shares = select(vec3f(1.0), room / away, away > room);
  return clamp(mix(spread.mean, light, min(shares.r, min(shares.g, shares.b))), spread.least, spread.greatest);
}
