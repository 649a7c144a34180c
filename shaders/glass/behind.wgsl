// Follows a ray that has left the glass through the opaque picture, and gives the light that it meets.
import package::generated::host::NONE;
import package::maths::pattern::patternAt;
import package::nits::nits::litAt;
import package::surface::record::surfaceAt;
import package::view::rays::pictured;
import package::view::view::{pointOn, Ray, view};

override STEPS = 16u;
override BLUR_TAPS = 12u;

const HALVINGS = 6u;
const MOST_SUNK = 0.06;

// Beyond its edges the picture is mirrored, which shows less than a smear would.
fn within(place: vec2f) -> vec2u {
  let folded = view.size - abs(view.size - abs(place) % (2.0 * view.size));
  return vec2u(min(folded, view.size - 0.5));
}

fn opaqueDistanceAt(pixel: vec2u) -> f32 {
  let surface = surfaceAt(pixel);
  return select(surface.distance, 1e30, surface.slot == NONE);
}

// A place along the ray.
struct Step {
  // Of all the way to the sky. Equal steps of it are about equal steps across the picture.
  share: f32,
  place: vec2f,
  // How far it lies behind the opaque picture, as a share of its distance.
  sunk: f32,
  // What is nearer than the glass hides that part of the picture.
  isHidden: bool,
}

fn stepAt(ray: Ray, share: f32, front: f32) -> Step {
  let scale = select(length(ray.start), 0.2 * view.parallel, view.parallel > 0.0);
  let seen = pictured(pointOn(ray, scale * share / (1.0 - share)));
  let opaque = opaqueDistanceAt(within(seen.xy));
  return Step(share, seen.xy, (seen.z - opaque) / max(abs(seen.z), scale), opaque < front);
}

// Where the ray meets a surface, or else where it was last seen. The steps start at `phase` of one,
// so that a thin thing which only some of them find is blurred and not striped.
fn endOf(ray: Ray, pixel: vec2u, front: f32, phase: f32) -> Step {
  let last = select(0.999, 0.9, view.parallel > 0.0);
  var end = Step(0.0, vec2f(pixel) + 0.5, -1.0, false);
  var before = end;
  for (var i = 0u; i <= STEPS; i++) {
    let step = stepAt(ray, select(clamp((f32(i) - phase) / f32(STEPS), 0.0, last), last, i == STEPS), front);
    if step.isHidden {
      continue;
    }
    let wasClear = before.sunk < 0.0;
    before = step;
    if step.sunk < 0.0 {
      end = step;
    }
    if step.sunk < 0.0 || !wasClear {
      continue;
    }
    var hit = step;
    var clear = end.share;
    for (var halving = 0u; halving < HALVINGS && i > 0u; halving++) {
      let middle = stepAt(ray, 0.5 * (clear + hit.share), front);
      if middle.sunk >= 0.0 && !middle.isHidden {
        hit = middle;
      } else {
        clear = middle.share;
      }
    }
    // Otherwise it has only passed behind something.
    if hit.sunk < MOST_SUNK || i == 0u {
      return hit;
    }
  }
  return end;
}

// Rough glass scatters, the more the farther off its subject is.
fn lightBehind(ray: Ray, pixel: vec2u, front: f32, roughness: f32) -> vec3f {
  // No filter follows, so each pixel must get the whole range over a picture's samples.
  let turn = fract(patternAt(pixel, 0u) + 0.61803399 * f32(view.sample & 1023u));
  let end = endOf(ray, pixel, front, turn);
  let radius = 0.2 * roughness * roughness * (0.1 + end.share) * view.size.y / length(view.up);
  var sum = vec4f(litAt(within(end.place)).light, 1.0);
  for (var tap = 0u; tap < BLUR_TAPS && radius > 0.5; tap++) {
    let angle = 2.3999632 * f32(tap) + 6.2831853 * turn;
    let place = within(end.place + radius * sqrt((f32(tap) + turn) / f32(BLUR_TAPS)) * vec2f(cos(angle), sin(angle)));
    sum += vec4f(litAt(place).light, 1.0) * f32(opaqueDistanceAt(place) >= front);
  }
  return sum.rgb / sum.a;
}
