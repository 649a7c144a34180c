// A material's images, cast onto the surface along the creation's three axes.
import package::materials::spot::{bumped, Look, Spot};
import package::materials::table::MaterialRow;
import package::maths::maths::luminanceOf;

@group(0) @binding(192) var mapSampler: sampler;
// The colours are linear when they are read, and multiplied by their alpha.
@group(0) @binding(193) var colorMap: texture_2d<f32>;
@group(0) @binding(194) var roughnessMap: texture_2d<f32>;
@group(0) @binding(195) var metallicMap: texture_2d<f32>;
@group(0) @binding(196) var normalMap: texture_2d<f32>;
@group(0) @binding(197) var emissionMap: texture_2d<f32>;

const COLOR_MAP = 1u;
const ROUGHNESS_MAP = 2u;
const METALLIC_MAP = 4u;
const NORMAL_MAP = 8u;
const EMISSION_MAP = 16u;
const ANY_MAP = 31u;

// Those that the dispatch may meet. The code of the others is compiled away.
override MAPS_MET = ANY_MAP;

fn hasMap(row: MaterialRow, maps: u32) -> bool {
  return (MAPS_MET & maps) != 0u && (row.maps & maps) != 0u;
}

// A side that has less of a say than this is not read.
const FAINTEST_SIDE = 0.01;

// The right and the up of an image on the side that `outward` leaves. From outside, none is mirrored.
fn sideOf(outward: vec3f) -> mat2x3f {
  let right = vec3f(outward.z + abs(outward.y), 0.0, -outward.x);
  return mat2x3f(right, cross(outward, right));
}

// `place` has the point and its two steps, in image widths to the right and up. Pixels stay square.
fn onImage(size: vec2u, place: mat3x2f) -> mat3x2f {
  let toImage = vec2f(1.0, -f32(size.x) / f32(size.y));
  return mat3x2f(fract(place[0] * toImage), place[1] * toImage, place[2] * toImage);
}

// With `isRecolored`, the colour image keeps its light and shade, and has the given colour on average.
fn mapped(row: MaterialRow, spot: Spot, given: Look, isRecolored: bool) -> Look {
  let facing = abs(spot.normal);
  let raised = pow(max(facing / max(facing.x, max(facing.y, facing.z)), vec3f(1e-6)), vec3f(row.sharpness));
  let kept = max(raised - FAINTEST_SIDE, vec3f());
  let shares = kept / (kept.x + kept.y + kept.z);

  var color = vec4f();
  var emission = vec3f();
  var roughness = 0.0;
  var metallic = 0.0;
  var slope = vec3f();
  var spread = 0.0;
  for (var axis = 0u; axis < 3u; axis++) {
    let share = shares[axis];
    if share <= 0.0 {
      continue;
    }
    let side = sideOf(select(vec3f(), sign(spot.normal), vec3u(axis) == vec3u(0u, 1u, 2u)));
    var place = row.mapDensity * transpose(side) * mat3x3f(spot.position, spot.across, spot.down);
    place[0] -= row.mapOffset;
    if hasMap(row, COLOR_MAP) {
      let at = onImage(textureDimensions(colorMap), place);
      color += share * textureSampleGrad(colorMap, mapSampler, at[0], at[1], at[2]);
    }
    // These channels serve both a grey image and one that is packed as in glTF.
    if hasMap(row, ROUGHNESS_MAP) {
      let at = onImage(textureDimensions(roughnessMap), place);
      roughness += share * textureSampleGrad(roughnessMap, mapSampler, at[0], at[1], at[2]).g;
    }
    if hasMap(row, METALLIC_MAP) {
      let at = onImage(textureDimensions(metallicMap), place);
      metallic += share * textureSampleGrad(metallicMap, mapSampler, at[0], at[1], at[2]).b;
    }
    if hasMap(row, EMISSION_MAP) {
      let at = onImage(textureDimensions(emissionMap), place);
      emission += share * textureSampleGrad(emissionMap, mapSampler, at[0], at[1], at[2]).rgb;
    }
    if hasMap(row, NORMAL_MAP) {
      let at = onImage(textureDimensions(normalMap), place);
      let mean = (textureSampleGrad(normalMap, mapSampler, at[0], at[1], at[2]).xyz * 255.0 - 128.0) / 127.0;
      slope -= share * (side * (row.mapSlope * mean.xy / max(mean.z, 0.1)));
      // Normals that disagree have a short mean (Toksvig). Eight bits alone shorten one by up to 0.007.
      spread += share * max(1.0 / max(length(mean), 0.1) - 1.007, 0.0);
    }
  }

  var look = given;
  let shown = given.color * luminanceOf(color.rgb) / max(row.mapMean, 1e-4);
  look.color = select(color.rgb, shown, isRecolored) + (1.0 - color.a) * given.color;
  look.roughness = select(given.roughness, roughness, hasMap(row, ROUGHNESS_MAP));
  look.metallic = select(given.metallic, metallic, hasMap(row, METALLIC_MAP));
  look.emission = select(given.emission, row.mapNits * emission, hasMap(row, EMISSION_MAP));
  look.normal = bumped(given.normal, slope);
  let squared = look.roughness * look.roughness;
  look.roughness = sqrt(sqrt(squared * squared + 2.0 * spread * row.mapSlope.x * row.mapSlope.x));
  return look;
}
