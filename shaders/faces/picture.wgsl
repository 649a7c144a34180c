// Reads a screen's or a decal's picture over a pixel's footprint.
import package::generated::host::INSCRIPTION_REACH;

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

struct Seen {
  // Premultiplied. Zeros beside the picture.
  color: vec4f,
  // Along the footprint's longer side.
  texels: f32,
}

// `most` is the taps along each axis, for a picture with no mipmaps.
fn seenIn(picture: texture_2d<f32>, footprint: Footprint, most: u32) -> Seen {
  let size = vec2f(textureDimensions(picture));
  let texels = vec2f(length(footprint.across * size), length(footprint.down * size));
  let taps = clamp(ceil(texels / 1.5), vec2f(1.0), vec2f(f32(select(1u, most, textureNumLevels(picture) == 1u))));
  var sum = vec4f();
  for (var i = 0u; i < u32(taps.x * taps.y); i++) {
    let step = (vec2f(vec2u(i % u32(taps.x), i / u32(taps.x))) + 0.5) / taps - 0.5;
    let place = footprint.place + step.x * footprint.across + step.y * footprint.down;
    sum += textureSampleGrad(picture, pictureSampler, place, footprint.across, footprint.down);
  }
  let isOnPicture = all(vec2f(0.5001) >= abs(footprint.place - 0.5));
  return Seen(sum / (taps.x * taps.y) * f32(isOnPicture), max(max(texels.x, texels.y), 1e-4));
}

// The share that letters cover, in a picture as `inscription.ts` makes it.
fn lettersIn(seen: Seen) -> f32 {
  let sharp = saturate(0.5 + (2.0 * seen.color.r - 1.0) * f32(INSCRIPTION_REACH) / seen.texels);
  return mix(sharp, seen.color.g, smoothstep(0.7, 1.5, seen.texels));
}
