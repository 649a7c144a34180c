// How much of the sky is hidden from each pixel, in a few slices through its line of sight.
//
// The slices and their cosine-weighted integral are those of ground-truth ambient occlusion (Jimenez
// and others, 2016). Its single horizon would hang a dark halo behind whatever stands in front of a
// surface. So each side of a slice is 32 sectors of equal weight, and a tap hides only those between
// its front and an assumed back (Therrien and others, 2023).
import package::ao::search::{AO_LEVELS, AO_SIDE, Estimate, NO_DEPTH, occluding, packEstimate};
import package::generated::host::{NONE, TILE};
import package::indirect::gather::spacingAt;
import package::indirect::probes::HAS_INDIRECT;
import package::maths::maths::PI;
import package::surface::depth::{footprintAt, pointAtDepth};
import package::surface::record::surfaceAt;
import package::view::view::{isInView, rayThrough, view};

override AO_SLICES = 2u;
// On each side of a slice.
override AO_STEPS = 4u;

// A tap counts from this sine above the surface's own plane. Below it lie the facets of a smoothly
// shaded mesh, and under 4% of the sky's light.
const LOWEST = 0.2;
// In pixels: how far a level of detail may stand off the true surface.
const ROUGHNESS_OF_MESH = 0.5;

@group(0) @binding(146) var depths: texture_2d<f32>;
@group(0) @binding(147) var estimatesOut: texture_storage_2d<rg32uint, write>;

struct Centre {
  pixel: vec2f,
  position: vec3f,
  normal: vec3f,
  eye: vec3f,
  // In metres.
  footprint: f32,
  radius: f32,
}

// Within 0.01.
fn quickAcos(cosine: f32) -> f32 {
  let angle = (PI / 2.0 - 0.1566 * abs(cosine)) * sqrt(saturate(1.0 - abs(cosine)));
  return select(PI - angle, angle, cosine >= 0.0);
}

// The cosine-weighted sky from the line of sight down to an angle from it, or to the surface's plane.
// `lean` is the cosine and sine of the normal's angle in the slice.
fn skyWithin(angleCosine: f32, lean: vec2f) -> f32 {
  let cosine = max(angleCosine, -lean.y);
  let sineSquared = saturate(1.0 - cosine * cosine);
  return 0.5 * (lean.x * sineSquared + lean.y * (quickAcos(cosine) - sqrt(sineSquared) * cosine));
}

fn sectorsBelow(share: f32, phase: f32) -> u32 {
  let count = u32(saturate(share) * 32.0 + phase);
  return select((1u << count) - 1u, 0xffffffffu, count >= 32u);
}

// The sky that is hidden on one side of a slice. An open slice has 1 on its two sides, on average.
fn hiddenTowards(centre: Centre, heading: vec2f, phase: f32) -> f32 {
  let across = heading.x * normalize(view.right) - heading.y * normalize(view.up);
  let tangent = normalize(across - centre.eye * dot(across, centre.eye));
  let inSlice = vec2f(max(dot(centre.normal, centre.eye), 0.02), dot(centre.normal, tangent));
  let lean = normalize(inSlice);
  let whole = max(skyWithin(-1.0, lean), 1e-4);
  let reach = centre.radius / centre.footprint;

  var covered = 0u;
  var hidden = 0.0;
  for (var tap = 0u; tap < AO_STEPS; tap++) {
    let along = (f32(tap) + phase) / f32(AO_STEPS);
    let pixels = 1.0 + f32(tap) + reach * along * along;
    let level = u32(clamp(log2(pixels) - 3.5, 0.0, f32(AO_LEVELS - 1u)));
    let texel = floor((centre.pixel + heading * pixels) / f32(1u << level) + 0.5);
    let place = texel * f32(1u << level);
    if any(place < vec2f()) || any(place >= view.size) {
      break;
    }
    let depth = textureLoad(depths, vec2u(texel), level).x;
    // In radii.
    let front = (pointAtDepth(place, depth) - centre.position) / centre.radius;
    if depth == NO_DEPTH || dot(front, front) >= 1.0 {
      continue;
    }
    let apart = max(length(front), 1e-6);
    let rise = (dot(front, centre.normal) - ROUGHNESS_OF_MESH / reach) / apart;
    if rise <= LOWEST {
      continue;
    }
    let nearer = dot(front, centre.eye);
    let aside = sqrt(max(apart * apart - nearer * nearer, 1e-12));
    // Taps lie farther apart as they go out, and each stands for more.
    let back = normalize(vec2f(nearer - 0.2 - 2.0 * aside, aside));
    let sectors = sectorsBelow(skyWithin(back.x, lean) / whole, phase) & ~sectorsBelow(skyWithin(nearer / apart, lean) / whole, phase);
    hidden += f32(countOneBits(sectors & ~covered)) * saturate(2.0 - 2.0 * apart) * saturate(10.0 * (rise - LOWEST));
    covered |= sectors;
  }
  return hidden / 32.0 * whole * length(inSlice);
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let surface = surfaceAt(pixel.xy);
  let depth = textureLoad(depths, pixel.xy, 0).x;
  var hidden = 0.0;
  if surface.slot != NONE {
    let place = vec2f(pixel.xy);
    let footprint = max(footprintAt(depth), 1e-12);
    let position = pointAtDepth(place, depth);
    var radius = min(occluding.radius, occluding.share * view.size.y * footprint);
    if HAS_INDIRECT {
      radius = min(radius, occluding.spacings * spacingAt(position));
    }
    let centre = Centre(place, position, surface.normal, -rayThrough(pixel.xy).direction, footprint, radius);
    // The jitter shifts the pattern, which thus repeats when the samples do, and rests when they do.
    let rank = f32((pixel.x % AO_SIDE) * AO_SIDE + (pixel.x + pixel.y) % AO_SIDE);
    let turn = (rank + 0.5 + view.jitter.x) / f32(AO_SIDE * AO_SIDE);
    for (var side = 0u; side < 2u * AO_SLICES; side++) {
      let angle = PI * (f32(side) + turn) / f32(AO_SLICES);
      let phase = fract(0.61803399 * rank + 0.41421356 * f32(side) + view.jitter.y + 0.5);
      hidden += hiddenTowards(centre, vec2f(cos(angle), sin(angle)), phase);
    }
  }
  textureStore(estimatesOut, pixel.xy, packEstimate(Estimate(depth, surface.normal, hidden / f32(AO_SLICES))));
}
