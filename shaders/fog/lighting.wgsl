// The nits that white fog scatters towards the eye, where it is opaque.
import package::lighting::clusters::clustering;
import package::lighting::lights::{arrivalOf, HAS_LAMPS, lampPositionOf, lights, lightsReaching, nextLight};
import package::shadow::shadowing::unshadowedShare;
import package::sky::scattering::lobe;
import package::sky::sky::{skyDiffused, skyReflected};
import package::view::view::{pointOn, Ray};

// Half is the mean of the whole sky. The rest is from about the horizon ahead.
fn skyScattered(direction: vec3f) -> vec3f {
  let ahead = normalize(vec3f(direction.x, max(direction.y, 0.0) + 0.15, direction.z));
  return 0.3 * skyDiffused(vec3f(0.0, 1.0, 0.0)) + 0.2 * skyDiffused(vec3f(0.0, -1.0, 0.0)) + 0.5 * skyReflected(ahead, 0.4);
}

// What fog that lies far beyond the world melts into. Just above the horizon there are no clouds.
fn skyBeyond(direction: vec3f) -> vec3f {
  return skyReflected(normalize(vec3f(direction.x, max(direction.y, 0.016), direction.z)), 0.0);
}

fn sunsScattered(direction: vec3f, forwardness: f32, shadowing: vec2f) -> vec3f {
  var light = vec3f();
  for (var i = 0u; i < clustering.suns; i++) {
    light += lights[i].strength * lobe(-dot(direction, lights[i].direction), forwardness) * unshadowedShare(shadowing, i);
  }
  return light;
}

// A part of a ray, from one distance to another, with a point in it at which the shadows are known.
struct Stretch {
  ends: vec2f,
  point: vec3f,
  shadowing: vec2f,
}

// The mean over a stretch. The inverse square is summed exactly, by the angle that the stretch
// spans from the lamp, so no glow falls between samples. `blur` is the ray's width in metres.
fn lampsScattered(ray: Ray, stretch: Stretch, forwardness: f32, blur: f32, phase: f32) -> vec3f {
  var sum = vec3f();
  var reaching = lightsReaching(stretch.point);
  reaching.taken = clustering.suns;
  while HAS_LAMPS && nextLight(&reaching) {
    let lamp = lights[reaching.index];
    let offset = lampPositionOf(lamp) - ray.start;
    let nearest = dot(offset, ray.direction);
    let aside = offset - nearest * ray.direction;
    let core = max(max(lamp.radius, blur), 1e-3);
    let gap = sqrt(max(dot(aside, aside), core * core));
    let ends = (stretch.ends - nearest) / gap;
    let spanned = atan2(ends.y - ends.x, 1.0 + ends.x * ends.y);
    // The rest varies slowly, and is taken at a point that is chosen evenly by angle.
    let turn = tan(phase * spanned);
    let along = gap * clamp((ends.x + turn) / (1.0 - ends.x * turn), ends.x, ends.y);
    let arrival = arrivalOf(lamp, pointOn(ray, nearest + along));
    let share = lobe(dot(ray.direction, arrival.towards), forwardness) * unshadowedShare(stretch.shadowing, reaching.index);
    sum += arrival.lux * (share * (dot(aside, aside) + along * along) * spanned / gap);
  }
  return sum / max(stretch.ends.y - stretch.ends.x, 1e-9);
}
