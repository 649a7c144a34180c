// Colours the section plane by the field, which the host has sampled on a lattice there. Its colours are
// the display's own, so they match the legend at any exposure.
import package::generated::host::{NONE, TILE};
import package::surface::record::surfaceAt;
import package::surface::shown::{alongPixel, texelUnder};
import package::view::view::{isInView, pointOn, rayThrough, view};

struct SliceLook {
  // From a position, with a 1 after it, to its place among the lattice's points.
  toColumn: vec4f,
  toRow: vec4f,
  inside: vec3f,
  // In metres.
  band: f32,
  outside: vec3f,
  // On each side of the surface.
  bands: f32,
  // For gradients of length 0, 1 and 2.
  shallow: vec3f,
  tolerance: f32,
  even: vec3f,
  showsGradient: u32,
  steep: vec3f,
  points: vec2u,
}

@group(0) @binding(100) var<uniform> look: SliceLook;
@group(0) @binding(101) var<storage, read> sliceSamples: array<vec2f>;
@group(0) @binding(102) var unsliced: texture_2d<f32>;
@group(0) @binding(103) var slicedOut: texture_storage_2d<rgba16float, write>;

// A face that lies on the plane does not hide it.
const AHEAD = 0.001;

// In pixels: between the lines of the hatching.
const HATCH = 7.0;

fn distanceToPlane(pixel: vec2u) -> f32 {
  let ray = rayThrough(pixel);
  return (view.section.w - dot(view.section.xyz, ray.start)) / dot(view.section.xyz, ray.direction);
}

fn placeOf(pixel: vec2u) -> vec2f {
  let position = vec4f(pointOn(rayThrough(pixel), distanceToPlane(pixel)), 1.0);
  return vec2f(dot(look.toColumn, position), dot(look.toRow, position));
}

// The distance in bands, and the gradient's length.
fn fieldAt(place: vec2f) -> vec2f {
  let within = clamp(place, vec2f(), vec2f(look.points - 1u));
  let corner = min(vec2u(within), look.points - 2u);
  let share = within - vec2f(corner);
  let low = corner.y * look.points.x + corner.x;
  let high = low + look.points.x;
  let lower = mix(sliceSamples[low], sliceSamples[low + 1u], share.x);
  let upper = mix(sliceSamples[high], sliceSamples[high + 1u], share.x);
  return mix(lower, upper, share.y) / vec2f(look.band, 1.0);
}

// How much of a pixel a line covers, for a gap to its middle and a width in pixels.
fn lineCover(gap: f32, width: f32) -> f32 {
  return saturate(0.5 * width + 0.5 - abs(gap));
}

fn slopeColor(slope: f32) -> vec3f {
  return mix(look.even, select(look.steep, look.shallow, slope < 1.0), sqrt(saturate(abs(slope - 1.0))));
}

// Each band is one flat tone, and each is darker than the last. Hatching marks where it is no true distance.
fn bandColor(field: vec2f, pixel: vec2u) -> vec3f {
  let band = min(floor(abs(field.x)), look.bands);
  let tone = (1.0 - 0.045 * band) * select(1.0, 0.88, band % 2.0 == 1.0);
  let color = select(look.outside, look.inside, field.x < 0.0) * tone;
  let isSteep = field.y > 1.0;
  let along = f32(pixel.x) + select(-1.0, 1.0, isSteep) * f32(pixel.y);
  let stripe = lineCover(along - HATCH * round(along / HATCH), 2.0);
  let isOff = abs(field.y - 1.0) > look.tolerance && band < look.bands;
  return mix(color, select(look.shallow, look.steep, isSteep), stripe * f32(isOff));
}

// A colour and its cover.
fn sliceAt(pixel: vec2u) -> vec4f {
  let surface = alongPixel(surfaceAt(texelUnder(pixel)), pixel);
  let ahead = distanceToPlane(pixel);
  let place = placeOf(pixel);
  let isHidden = surface.slot != NONE && !surface.isCut && surface.distance < ahead - AHEAD * abs(ahead);
  let isOnLattice = all(place >= vec2f()) && all(place <= vec2f(look.points - 1u));
  if isHidden || !isOnLattice || (ahead <= 0.0 && view.parallel == 0.0) {
    return vec4f();
  }
  let field = fieldAt(place);
  let beside = vec2f(fieldAt(placeOf(pixel + vec2u(1u, 0u))).x, fieldAt(placeOf(pixel + vec2u(0u, 1u))).x);
  let pixelsPerBand = 1.0 / max(length(beside - field.x), 1e-6);
  let isInBands = abs(field.x) < look.bands + 0.5;

  var color = bandColor(field, pixel);
  var surfaceLine = vec3f(1.0);
  if look.showsGradient == 1u {
    color = select(0.45 * look.even, slopeColor(field.y) * select(1.0, 0.8, field.x < 0.0), abs(field.x) < look.bands);
    surfaceLine = vec3f(0.05);
  }
  // The lines fade before they crowd into a moiré.
  let rule = lineCover((field.x - round(field.x)) * pixelsPerBand, 1.0) * saturate(pixelsPerBand / 4.0 - 0.5);
  color *= 1.0 - 0.3 * rule * f32(isInBands);
  color = mix(color, surfaceLine, lineCover(field.x * pixelsPerBand, 2.0));
  // Outside, more and more of the scene shows through, so that one can tell where the plane stands.
  let veil = mix(0.9, 0.55, field.x / look.bands) * saturate((look.bands - field.x) * pixelsPerBand + 0.5);
  let cover = select(veil, 1.0, field.x < 0.0);
  return vec4f(color, cover);
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if isInView(pixel.xy) {
    let slice = sliceAt(pixel.xy);
    textureStore(slicedOut, pixel.xy, vec4f(mix(textureLoad(unsliced, pixel.xy, 0).rgb, slice.rgb, slice.a), 1.0));
  }
}
