// A pixel's look in the four words of the pass's target. Zeros stand for a plain material.
import package::materials::spot::Look;
import package::meshes::normals::{packNormal, unpackNormal};

const SHIFTS = vec3u(0u, 10u, 20u);
const IS_WRITTEN = 1u << 31u;

fn packShares(shares: vec3f) -> u32 {
  return dot(vec3u(1023.0 * shares + 0.5) << SHIFTS, vec3u(1u));
}

fn unpackShares(word: u32) -> vec3f {
  return vec3f((vec3u(word) >> SHIFTS) & vec3u(1023u)) / 1023.0;
}

// Emission is the roots of three shares of a power of two, which is in the last byte.
fn packLook(look: Look) -> vec4u {
  let power = ceil(log2(max(max(look.emission.r, look.emission.g), max(look.emission.b, 1e-20))));
  let emission = pack4x8unorm(vec4f(sqrt(look.emission * exp2(-power)), (power + 128.0) / 255.0));
  let shares = packShares(vec3f(look.roughness, look.metallic, look.specular));
  return vec4u(packShares(sqrt(look.color)) | IS_WRITTEN, packNormal(look.normal), shares, emission);
}

fn unpackLook(words: vec4u) -> Look {
  let color = unpackShares(words.x);
  let shares = unpackShares(words.z);
  let glow = unpack4x8unorm(words.w).rgb;
  let emission = glow * glow * exp2(f32(words.w >> 24u) - 128.0);
  return Look(color * color, shares.x, emission, shares.y, unpackNormal(words.y), shares.z);
}
