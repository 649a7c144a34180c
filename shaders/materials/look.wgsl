// A material at a point: its plain numbers, then its images, its pattern and its own shader.
// It knows nothing of pixels, so a view and an export both call it.
import package::materials::maps::{ANY_MAP, hasMap, mapped};
import package::materials::own::ownLook;
import package::materials::spot::{Look, Spot};
import package::materials::table::materialRows;
import package::materials::variation::varied;

struct MaterialBatch {
  number: u32,
}

@group(0) @binding(198) var<uniform> materialBatch: MaterialBatch;

const MOST_NITS = 1e13;

// Whether this dispatch has the material's images and shader. A plain material is in no batch.
fn isInBatch(material: u32) -> bool {
  return materialRows[material].batch == materialBatch.number;
}

// It looks at the bits, since a compiler may assume that there is no NaN or infinity.
fn finiteOr(value: vec3f, otherwise: vec3f) -> vec3f {
  return select(value, otherwise, (bitcast<vec3u>(value) & vec3u(0x7f800000u)) == vec3u(0x7f800000u));
}

// Whatever a shader has made of it, within its ranges and with a normal that points out of the surface.
fn sound(look: Look, plain: Look) -> Look {
  let shares = saturate(finiteOr(
    vec3f(look.roughness, look.metallic, look.specular),
    vec3f(plain.roughness, plain.metallic, plain.specular),
  ));
  let given = clamp(finiteOr(look.normal, vec3f()), vec3f(-1e9), vec3f(1e9));
  let unit = given / max(length(given), 1e-9);
  let normal = normalize(unit + plain.normal * max(0.1 - dot(unit, plain.normal), 0.0));
  let emission = clamp(finiteOr(look.emission, plain.emission), vec3f(), vec3f(MOST_NITS));
  return Look(saturate(finiteOr(look.color, plain.color)), shares.x, emission, shares.y, normal, shares.z);
}

// `material` counts from 1, and is plain or in this batch. `recolor` is a linear colour that takes
// the place of the material's if its alpha is 1.
fn lookOf(material: u32, spot: Spot, recolor: vec4f) -> Look {
  let row = materialRows[material];
  let color = mix(row.color, recolor.rgb, recolor.a);
  let plain = Look(color, row.roughness, row.emission, row.metallic, spot.normal, row.specular);
  if !isInBatch(material) {
    return plain;
  }
  var look = plain;
  if hasMap(row, ANY_MAP) {
    look = mapped(row, spot, look, recolor.a > 0.0);
  }
  return sound(ownLook(spot, varied(row, spot, look), row.sliders), plain);
}
