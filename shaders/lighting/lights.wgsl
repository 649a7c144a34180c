// The world's light: suns in lux, and lamps in candela. Whatever is lit asks in the same way:
//
//   var reaching = lightsReaching(position);
//   while nextLight(&reaching) {
//     let arrival = arrivalOf(lights[reaching.index], position);
//   }
import package::generated::host::STEADY_GLOW;
import package::lighting::clusters::{clustering, rowsAt, WORD_BITS};
import package::maths::maths::PI;
import package::view::view::view;

override HAS_LAMPS = false;

struct Light {
  position: vec3f,
  // Zero for a sun.
  range: f32,
  // In which the light travels.
  direction: vec3f,
  // The cosine at a spot's edge. Below -1 for a lamp that shines all round.
  edge: f32,
  strength: vec3f,
  // How far above `edge` the cosine is where a spot has its full strength.
  blend: f32,
  // A lamp's, in metres. Of a sun, the sine of its angular radius.
  radius: f32,
  // Its bit among those that a probe has for lamps, or NONE.
  channel: u32,
  castsShadows: u32,
  // In square metres, of a screen. Zero for any other light.
  area: f32,
  // Of a live screen, once it has a picture. Bounced light goes by `strength` alone, and so need not follow each frame.
  live: u32,
}

// The suns come first.
@group(0) @binding(51) var<storage, read> lights: array<Light>;
// For each bit of a mask, a place in `lights`. Lamps that stand together have bits together.
@group(0) @binding(52) var<storage, read> lampOrder: array<u32>;
@group(0) @binding(56) var<storage, read> lampMasks: array<u32>;

struct Arrival {
  towards: vec3f,
  // On a surface that faces the light.
  lux: vec3f,
  // The sine of the angular radius that the light has from here.
  size: f32,
}

fn lampPositionOf(light: Light) -> vec3f {
  return (light.position - view.eye) - view.eyeRest;
}

// Ten bits for the root of each part, up to 4, under a bit that is always set.
fn packLive(color: vec3f) -> u32 {
  return dot(vec3u(round(1023.0 * sqrt(saturate(color / 4.0)))), vec3u(1u, 1u << 10u, 1u << 20u)) | (1u << 30u);
}

fn arrivalOf(light: Light, position: vec3f) -> Arrival {
  var arrival = arrivalFrom(light, lampPositionOf(light) - position);
  if light.live != 0u {
    let root = vec3f((vec3u(light.live) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 1023.0;
    arrival.lux *= 4.0 * root * root * (100.0 / f32(STEADY_GLOW));
  }
  return arrival;
}

// Each kind of light is a branch here. `offset` leads to a lamp.
fn arrivalFrom(light: Light, offset: vec3f) -> Arrival {
  if light.range == 0.0 {
    return Arrival(-light.direction, light.strength, light.radius);
  }
  let squared = max(dot(offset, offset), 1e-8);
  let closeness = inverseSqrt(squared);
  let towards = offset * closeness;
  let reached = min(squared / (light.range * light.range), 1.0);
  let fade = 1.0 - reached * reached;
  let cosine = dot(-towards, light.direction);
  // A screen shines as a matt disc of its area does along its axis.
  let cone = select(smoothstep(0.0, 1.0, (cosine - light.edge) / light.blend), saturate(cosine), light.area > 0.0);
  return Arrival(towards, light.strength * (fade * fade * cone / (squared + light.area / PI)), min(light.radius * closeness, 1.0));
}

// A walk over the lights that may reach a point.
struct Reaching {
  // The current one's place in `lights`.
  index: u32,
  // First come those that need no mask.
  taken: u32,
  unmasked: u32,
  // Where the point's two rows start in `lampMasks`.
  rows: vec2u,
  // The next block to open; the words of the last that are still to be read; the current one, and its bits likewise.
  block: u32,
  words: u32,
  word: u32,
  bits: u32,
}

// For any point. One outside the view has no cluster, and gets every lamp.
fn lightsReaching(position: vec3f) -> Reaching {
  var reaching = Reaching();
  reaching.unmasked = clustering.suns;
  if HAS_LAMPS {
    let rows = rowsAt(position);
    reaching.rows = rows.starts;
    reaching.unmasked += select(clustering.lamps, 0u, rows.areKnown);
    reaching.block = select(clustering.blocks, 0u, rows.areKnown);
  }
  return reaching;
}

fn commonBits(rows: vec2u, word: u32) -> u32 {
  return lampMasks[rows.x + word] & lampMasks[rows.y + word];
}

// Moves on to the next light, if there is one.
fn nextLight(reaching: ptr<function, Reaching>) -> bool {
  let taken = (*reaching).taken;
  if taken < (*reaching).unmasked {
    (*reaching).taken++;
    (*reaching).index = taken;
    if HAS_LAMPS && taken >= clustering.suns {
      (*reaching).index = lampOrder[taken - clustering.suns];
    }
    return true;
  }
  if !HAS_LAMPS {
    return false;
  }
  while (*reaching).bits == 0u {
    if (*reaching).words != 0u {
      (*reaching).word = ((*reaching).block - 1u) * WORD_BITS + firstTrailingBit((*reaching).words);
      (*reaching).words &= (*reaching).words - 1u;
      (*reaching).bits = commonBits((*reaching).rows, clustering.blocks + (*reaching).word);
    } else if (*reaching).block < clustering.blocks {
      (*reaching).words = commonBits((*reaching).rows, (*reaching).block);
      (*reaching).block++;
    } else {
      return false;
    }
  }
  (*reaching).index = lampOrder[(*reaching).word * WORD_BITS + firstTrailingBit((*reaching).bits)];
  (*reaching).bits &= (*reaching).bits - 1u;
  return true;
}
