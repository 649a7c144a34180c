// Reads a screen's or a decal's picture over a pixel's footprint.
import package::generated::host::INSCRIPTION_REACH;

@group(0) @binding(305) var picture: texture_2d<f32>;
@group(0) @binding(306) var pictureSampler: sampler;

// From 0 to 1 in the picture, with the steps to the next pixels.
struct Footprint {
  place: vec2f,
  across: vec2f,
  down: vec2f,
}

// From three places in a face's own frame.
fn footprintOf(fitting: vec4f, own: vec2f, right: vec2f, below: vec2f) -> Footprint {
  return Footprint(own * fitting.xy + fitting.zw, (right - own) * fitting.xy, (below - own) * fitting.xy);
}

fn texelsAlong(footprint: Footprint) -> vec2f {
  let size = vec2f(textureDimensions(picture));
  return vec2f(length(footprint.across * size), length(footprint.down * size));
}

fn isOnPicture(footprint: Footprint) -> bool {
  return all(vec2f(0.5001) >= abs(footprint.place - 0.5));
}

// Premultiplied.
fn colorOver(footprint: Footprint, most: u32) -> vec4f {
  let taps = clamp(ceil(texelsAlong(footprint) / 1.5), vec2f(1.0), vec2f(f32(most)));
  var sum = vec4f();
  for (var i = 0u; i < u32(taps.x * taps.y); i++) {
    let step = (vec2f(vec2u(i % u32(taps.x), i / u32(taps.x))) + 0.5) / taps - 0.5;
    let place = footprint.place + step.x * footprint.across + step.y * footprint.down;
    sum += textureSampleGrad(picture, pictureSampler, place, footprint.across, footprint.down);
  }
  return sum / (taps.x * taps.y) * f32(isOnPicture(footprint));
}

// The share that letters cover, in a picture as `inscription.ts` makes it.
fn lettersOver(footprint: Footprint) -> f32 {
  let texel = textureSampleGrad(picture, pictureSampler, footprint.place, footprint.across, footprint.down);
  let texels = texelsAlong(footprint);
  let longest = max(max(texels.x, texels.y), 1e-4);
  let sharp = saturate(0.5 + (2.0 * texel.r - 1.0) * f32(INSCRIPTION_REACH) / longest);
  return mix(sharp, texel.g, smoothstep(0.7, 1.5, longest)) * f32(isOnPicture(footprint));
}
