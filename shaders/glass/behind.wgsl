// Follows a ray that has left the glass through the opaque picture, and gives the light that it meets.
import package::generated::host::NONE;
import package::maths::pattern::patternAt;
import package::nits::nits::litAt;
import package::surface::record::surfaceAt;
import package::view::view::{pointOn, Ray, rayThrough, view};

override STEPS = 16u;
override BLUR_TAPS = 12u;

const HALVINGS = 5u;

// In pixels, and then the distance along the ray of that place in the picture.
fn pictured(position: vec3f) -> vec3f {
  let depth = dot(position, view.forward);
  let isParallel = view.parallel > 0.0;
  let aside = vec2f(dot(position, view.right) / dot(view.right, view.right), -dot(position, view.up) / dot(view.up, view.up));
  let place = aside / select(max(depth, 1e-6), view.parallel, isParallel);
  return vec3f((0.5 * place + 0.5) * view.size - view.jitter, select(length(position), depth, isParallel));
}

// Beyond its edges the picture is mirrored, which shows less than a smear would.
fn within(place: vec2f) -> vec2u {
  let folded = view.size - abs(view.size - abs(place) % (2.0 * view.size));
  return vec2u(min(folded, view.size - 0.5));
}

fn opaqueDistanceAt(pixel: vec2u) -> f32 {
  let surface = surfaceAt(pixel);
  return select(surface.distance, 1e30, surface.slot == NONE);
}

// Where in the picture the ray ends, and how far it has come as a share of all the way to the sky.
// What is nearer than `front` hides the glass, and so cannot be seen through it.
fn endOf(ray: Ray, pixel: vec2u, front: f32) -> vec3f {
  // Equal steps of the share are then about equal steps across the picture.
  let scale = select(length(ray.start), 0.2 * view.parallel, view.parallel > 0.0);
  let last = select(0.999, 0.9, view.parallel > 0.0);
  var end = vec3f(vec2f(pixel) + 0.5, 0.0);
  var share = 0.0;
  var before = ray.start;
  var step = 0.0;
  var halvings = 0u;
  for (var i = 0u; i <= STEPS + HALVINGS && halvings <= HALVINGS; i++) {
    let tried = min(share + step, last);
    let point = pointOn(ray, scale * tried / (1.0 - tried));
    let seen = pictured(point);
    let there = within(seen.xy);
    let opaque = opaqueDistanceAt(there);
    // A ray that was behind a surface's plane already has gone past it, and not into it.
    let ahead = dot(before - pointOn(rayThrough(there), opaque), surfaceAt(there).normal);
    let isHit = opaque >= front && opaque <= seen.z && (ahead > -0.02 * scale || i == 0u);
    if opaque >= front && (isHit || halvings == 0u) {
      end = vec3f(seen.xy, tried);
    }
    if select(tried == last, i == 0u, isHit) {
      break;
    }
    share = select(tried, share, isHit);
    before = select(point, before, isHit);
    halvings += u32(isHit || halvings > 0u);
    step = select(1.0 / f32(STEPS), 0.5 * step, halvings > 0u);
  }
  return end;
}

// Rough glass scatters, the more the farther off its subject is.
fn lightBehind(ray: Ray, pixel: vec2u, front: f32, roughness: f32) -> vec3f {
  let end = endOf(ray, pixel, front);
  let radius = 0.2 * roughness * roughness * (0.1 + end.z) * view.size.y / length(view.up);
  var sum = vec4f(litAt(within(end.xy)).light, 1.0);
  let turn = patternAt(pixel, view.sample);
  for (var tap = 0u; tap < BLUR_TAPS && radius > 0.5; tap++) {
    let angle = 2.3999632 * f32(tap) + 6.2831853 * turn;
    let place = within(end.xy + radius * sqrt((f32(tap) + turn) / f32(BLUR_TAPS)) * vec2f(cos(angle), sin(angle)));
    sum += vec4f(litAt(place).light, 1.0) * f32(opaqueDistanceAt(place) >= front);
  }
  return sum.rgb / sum.a;
}
