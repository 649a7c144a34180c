// All the fog between the eye and a distance. The ray is cut wherever it enters or leaves a volume,
// so volumes may overlap each other and the height fog in any way, and need no sorting.
import package::fog::haze::{gridDistanceAt, gridShareAt, HAS_HAZE, haze, hazeDepthTo, opacityOf};
import package::fog::lighting::{skyBeyond, skyScattered, sunsScattered};
import package::fog::volumes::{chordOf, fogVolumes, HAS_FOG_VOLUMES, ownRayOf, volumeOver};
import package::generated::host::{FOG_VOLUMES, NONE};
import package::indirect::probes::HAS_INDIRECT;
import package::sky::scattering::{meanThrough, phasesAt};
import package::surface::record::surfaceAt;
import package::view::view::{Ray, rayThrough, startOf, view};

override HAS_FOG = false;
override HAS_FOG_GRID = false;
// The least number of parts that a ray's way through a volume is cut into.
override FOG_STRETCHES = 4u;

@group(0) @binding(181) var fogGrid: texture_3d<f32>;
@group(0) @binding(184) var fogSampler: sampler;

// In metres: where the sky is.
const FAR_OFF = 1e7;

// The share of the sky's own colour in height fog beyond the world, which would else be a grey band.
const MELTING = 0.75;

// Volumes that leave less than this of a ray end it.
const HIDDEN = 1e-7;

struct Fog {
  // In nits.
  light: vec3f,
  // The share of the light behind it that is left.
  through: f32,
}

// To a pixel's opaque surface.
fn distanceAt(pixel: vec2u) -> f32 {
  let surface = surfaceAt(pixel);
  return select(surface.distance, FAR_OFF, surface.slot == NONE);
}

// Four taps a cell apart average the cells' phases, and leave no squares in a glow.
fn gridMeansAt(pixel: vec2u, share: f32, half: f32) -> vec4f {
  let size = vec3f(textureDimensions(fogGrid));
  let place = vec3f((vec2f(pixel) + 0.5) / view.size, 0.5 * half + max(0.5 * share - 0.5 / size.z, 0.5 / size.z));
  var sum = vec4f();
  for (var i = 0u; i < 4u; i++) {
    sum += textureSampleLevel(fogGrid, fogSampler, place + vec3f(vec2f(vec2u(i & 1u, i >> 1u)) - 0.5, 0.0) / size, 0.0);
  }
  return sum / 4.0;
}

// The nits of the height fog alone, from the ray's start up to a distance. `before` is the opacity up to that start.
fn hazeLightTo(pixel: vec2u, ray: Ray, before: f32, distance: f32) -> vec3f {
  if !HAS_HAZE {
    return vec3f();
  }
  let suns = sunsScattered(ray.direction, haze.forwardness, vec2f(1.0));
  let sky = skyScattered(ray.direction);
  let opacity = max(opacityOf(hazeDepthTo(ray, min(distance, haze.reach))) - before, 0.0);
  // Only slices that end before the distance are read, or daylight would leak through a wall.
  // The rest of the way is taken to be as shadowed as those, and to have no lamp.
  let share = saturate(gridShareAt(distance) - 2.0 / f32(textureDimensions(fogGrid).z));
  var skylit = vec3f(1.0);
  if HAS_FOG_GRID && HAS_INDIRECT {
    skylit = gridMeansAt(pixel, share, 1.0).rgb;
  }
  var light = opacity * (skylit * sky + suns);
  if distance > haze.reach {
    light += (opacityOf(hazeDepthTo(ray, distance)) - before - opacity) * mix(sky + suns, skyBeyond(ray.direction), MELTING);
  }
  if HAS_FOG_GRID {
    let means = gridMeansAt(pixel, share, 0.0);
    light += max(opacityOf(hazeDepthTo(ray, gridDistanceAt(share))) - before, 0.0) * haze.unit * means.rgb - opacity * means.a * suns;
  }
  return haze.color * max(light, vec3f());
}

fn chordWithin(index: u32, ray: Ray, span: vec2f) -> vec2f {
  return clamp(chordOf(fogVolumes[index], ownRayOf(fogVolumes[index], ray)), span.xx, span.yy);
}

// A bit for each volume that a ray passes through.
fn volumesMet(ray: Ray, span: vec2f) -> u32 {
  var met = 0u;
  for (var i = 0u; HAS_FOG_VOLUMES && i < FOG_VOLUMES && fogVolumes[i].density > 0.0; i++) {
    let chord = chordWithin(i, ray, span);
    met |= u32(chord.y > chord.x) << i;
  }
  return met;
}

// Where the stretch that starts at a distance ends, and a bit for each volume that it lies in.
struct Next {
  end: f32,
  within: u32,
}

fn nextStretch(ray: Ray, span: vec2f, met: u32, start: f32) -> Next {
  var next = Next(span.y, 0u);
  for (var rest = met; rest != 0u; rest &= rest - 1u) {
    let i = firstTrailingBit(rest);
    let chord = chordWithin(i, ray, span);
    if start < chord.x {
      next.end = min(next.end, chord.x);
    } else if start < chord.y {
      // A little more than its share, so that rounding leaves no sliver, and never too little to count.
      let part = max(1.001 * (chord.y - chord.x) / f32(FOG_STRETCHES), 1e-6 * abs(start));
      next = Next(min(next.end, min(start + part, chord.y)), next.within | (1u << i));
    }
  }
  return next;
}

// The distance of a point in the first volume that a pixel's ray meets. Negative if there is none.
fn distanceInVolumes(pixel: vec2u, distance: f32) -> f32 {
  let ray = rayThrough(pixel);
  let span = vec2f(startOf(ray, FAR_OFF), distance);
  var first = vec2f(FAR_OFF);
  for (var rest = volumesMet(ray, span); rest != 0u; rest &= rest - 1u) {
    let chord = chordWithin(firstTrailingBit(rest), ray, span);
    first = select(first, chord, chord.x < first.x);
  }
  return select(-1.0, mix(first.x, first.y, 0.1 + 0.8 * phasesAt(pixel, view.sample).x), first.x < FAR_OFF);
}

// `skylit` is the share of the open sky's light that reaches the volumes.
fn fogBefore(pixel: vec2u, distance: f32, skylit: vec3f) -> Fog {
  let ray = rayThrough(pixel);
  let span = vec2f(startOf(ray, FAR_OFF), distance);
  let met = volumesMet(ray, span);
  var phases = phasesAt(pixel, view.sample);
  var light = vec3f();
  // What the volumes alone have left of the ray, and the height fog's nits and optical depth so far.
  var through = 1.0;
  var hazy = vec4f();
  var start = span.x;
  // Up to an opening, the fog is that of the view which looks into it.
  if start > 0.0 {
    hazy.a = hazeDepthTo(ray, start);
    through = exp(min(hazy.a, 40.0));
  }
  let before = opacityOf(hazy.a);
  for (var turns = 1u + countOneBits(met) * (FOG_STRETCHES + 2u); turns > 0u && start < span.y && through > HIDDEN; turns--) {
    let next = nextStretch(ray, span, met, start);
    var volumes = vec4f();
    for (var rest = next.within; HAS_FOG_VOLUMES && rest != 0u; rest &= rest - 1u) {
      volumes += volumeOver(fogVolumes[firstTrailingBit(rest)], ray, vec2f(start, next.end), phases, skylit);
    }
    let hazier = vec4f(hazeLightTo(pixel, ray, before, next.end), hazeDepthTo(ray, next.end));
    let gained = max(hazier - hazy, vec4f());
    light += through * meanThrough(gained.a + volumes.a) * (gained.rgb / meanThrough(gained.a) + exp(-hazy.a) * volumes.rgb);
    through *= exp(-volumes.a);
    hazy = hazier;
    start = next.end;
    phases.y = fract(phases.y + 0.61803399);
  }
  return Fog(light, select(0.0, through * exp(-hazy.a), through > HIDDEN));
}
