// What one frame leaves of each texel's surface, for the next to recognize it by.
import package::generated::host::{LOOSE, NONE};
import package::scene::scene::records;
import package::surface::record::Surface;
import package::view::view::{rayThrough, view};

// It takes the depth's last bits.
const OLDEST = 31u;

struct Receiver {
  // The placement's, or NONE for the sky.
  id: u32,
  // In metres along the camera's axis.
  depth: f32,
  // For how many frames before this one it was seen.
  age: u32,
}

@group(0) @binding(221) var receiversOut: texture_storage_2d<rg32uint, write>;

fn receiverOf(texel: vec2u, surface: Surface) -> Receiver {
  if surface.slot == NONE {
    return Receiver(NONE, 1e30, 0u);
  }
  let id = select(records[surface.slot].objectId, LOOSE, surface.slot == LOOSE);
  return Receiver(id, surface.distance * dot(rayThrough(texel).direction, view.forward), 0u);
}

fn storeReceiver(texel: vec2u, receiver: Receiver) {
  textureStore(receiversOut, texel, vec4u(receiver.id, (bitcast<u32>(receiver.depth) & ~OLDEST) | receiver.age, 0u, 0u));
}

fn unpackReceiver(words: vec2u) -> Receiver {
  return Receiver(words.x, bitcast<f32>(words.y & ~OLDEST), words.y & OLDEST);
}
