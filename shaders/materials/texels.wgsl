// One material at some texels of an export's atlas. `src/shared/protocol/texels.ts` describes both ends.
import package::display::srgb::toSrgb;
import package::generated::host::{FACET_ACROSS, FACET_DOWN, FACET_FLOATS, FACET_NORMALS, FACET_ORIGIN, FACET_POSITION, FACET_TANGENTS, FACET_WEIGHTS, LANES};
import package::materials::look::lookOf;
import package::materials::spot::{copyOf, spotOf};

struct Wearer {
  // From the mesh's frame to the creation's, and back. They differ only in a fused solid.
  toCreation: mat4x4f,
  toMesh: mat4x4f,
  recolor: vec4f,
  id: u32,
  count: u32,
}

@group(0) @binding(205) var<uniform> wearer: Wearer;
@group(0) @binding(206) var<storage, read> facets: array<f32>;
@group(0) @binding(207) var<storage, read> texels: array<vec2u>;
@group(0) @binding(208) var<storage, read_write> planes: array<u32>;

fn pairAt(at: u32) -> vec2f {
  return vec2f(facets[at], facets[at + 1u]);
}

fn vectorAt(at: u32) -> vec3f {
  return vec3f(pairAt(at), facets[at + 2u]);
}

fn mixedAt(at: u32, weights: vec3f) -> vec3f {
  let mixed = mat3x3f(vectorAt(at), vectorAt(at + 3u), vectorAt(at + 6u)) * weights;
  return select(vectorAt(at), normalize(mixed), dot(mixed, mixed) > 1e-12);
}

fn axesOf(matrix: mat4x4f) -> mat3x3f {
  return mat3x3f(matrix[0].xyz, matrix[1].xyz, matrix[2].xyz);
}

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) lane: vec3u) {
  let count = wearer.count;
  if lane.x >= count {
    return;
  }
  let texel = texels[lane.x];
  let facet = FACET_FLOATS * texel.x;
  let offset = vec2f(f32(texel.y & 0xffffu), f32(texel.y >> 16u)) + 0.5 - pairAt(facet + FACET_ORIGIN);
  // A texel beyond its triangle continues the plane, but a sliver's normals would run wild there.
  let others = mat2x2f(pairAt(facet + FACET_WEIGHTS), pairAt(facet + FACET_WEIGHTS + 2u)) * offset;
  let weights = saturate(vec3f(1.0 - others.x - others.y, others));
  let normal = mixedAt(facet + FACET_NORMALS, weights);
  let steps = mat2x3f(vectorAt(facet + FACET_ACROSS), vectorAt(facet + FACET_DOWN));

  let inward = axesOf(wearer.toCreation);
  var spot = spotOf(
    (wearer.toCreation * vec4f(vectorAt(facet + FACET_POSITION) + steps * offset, 1.0)).xyz,
    normalize(normal * axesOf(wearer.toMesh)),
    inward * steps[0],
    inward * steps[1],
  );
  spot.copy = copyOf(wearer.id);
  let look = lookOf(1u, spot, wearer.recolor);

  let bent = normalize(look.normal * inward);
  let upward = normalize(cross(normal, mixedAt(facet + FACET_TANGENTS, weights)));
  let inTangents = bent * mat3x3f(cross(upward, normal), upward, normal);
  let nits = max(look.emission.r, max(look.emission.g, look.emission.b));
  planes[lane.x] = pack4x8unorm(vec4f(toSrgb(look.color), 0.0));
  planes[count + lane.x] = pack4x8unorm(vec4f(1.0, look.roughness, look.metallic, look.specular));
  planes[2u * count + lane.x] = pack4x8unorm(vec4f(0.5 + 0.5 * inTangents, 0.0));
  planes[3u * count + lane.x] = pack4x8unorm(vec4f(toSrgb(look.emission / max(nits, 1e-20)), 0.0));
  planes[4u * count + lane.x] = bitcast<u32>(nits);
}
