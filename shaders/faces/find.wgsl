// Finds the nearest screen or opening of each pixel, and notes which of them are in sight at all.
import package::faces::face::{faces, faceTurn, frontOf, meetingWith};
import package::generated::host::{FACE_SKY, FACE_WORDS, LOOSE, NONE, TILE};
import package::nits::nits::{litAt, storeLit};
import package::scene::scene::poseRowOf;
import package::surface::record::{packSurface, Surface, surfaceAt};
import package::view::rays::pixelSideAt;
import package::view::view::{isInView, pointOn, rayThrough, view};

// In metres and in pixels: a face that is sunk by less still shows, so one that lies on a wall does not flicker.
const SUNK = vec2f(0.002, 1.5);
// In metres: a face that is this near to what is behind it is outlined and followed as part of that.
const RESTING = 0.1;

// A bit for each face's number.
struct Sighted {
  seen: array<atomic<u32>, FACE_WORDS>,
}

@group(0) @binding(302) var<storage, read_write> sighted: Sighted;
@group(0) @binding(303) var foundOut: texture_storage_2d<rgba32uint, write>;

fn noteSeen(number: u32) {
  let bit = 1u << (number % 32u);
  if (atomicLoad(&sighted.seen[number / 32u]) & bit) == 0u {
    atomicOr(&sighted.seen[number / 32u], bit);
  }
}

// What moves through a portal is no wall that it lies on. A sunk face would take a slice out of it.
fn isPassing(behind: Surface, front: vec3f) -> bool {
  return behind.slot != NONE && poseRowOf(behind.slot) != 0u && dot(behind.normal, front) < 0.99;
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let ray = rayThrough(pixel.xy);
  let behind = surfaceAt(pixel.xy);
  let share = (vec2f(pixel.xy) + 0.5) / view.size;
  var found = Surface(NONE, vec3f(0.0, 1.0, 0.0), 1e30, 0u, 0u, false, 0u);
  for (var i = 0u; i < faceTurn.index; i++) {
    if any(faces[i].bounds.xy > share) || any(share > faces[i].bounds.zw) {
      continue;
    }
    if faces[i].kind == FACE_SKY {
      if behind.slot == NONE {
        noteSeen(faces[i].number);
        found.material = select(found.material, i, found.face == 0u);
        found.face = select(found.face, faces[i].mark, found.face == 0u);
      }
      continue;
    }
    let front = frontOf(faces[i].toOwn);
    let facing = dot(front, ray.direction);
    let met = meetingWith(faces[i].toOwn, ray);
    let point = vec4f(pointOn(ray, met.z), -1.0);
    let height = select((behind.distance - met.z) * facing, -1e30, behind.slot == NONE);
    let isCut = max(dot(view.section, point), dot(view.clip, point)) > 0.0;
    let sunk = select(SUNK.x + SUNK.y * pixelSideAt(met.z), 0.0, isPassing(behind, front));
    if facing >= 0.0 || isCut || any(abs(met.xy) > faces[i].reach) || height > sunk {
      continue;
    }
    noteSeen(faces[i].number);
    if all(vec2f(1.0) >= abs(met.xy)) && found.distance > met.z {
      let distance = select(max(met.z, 1e-6), met.z, view.parallel > 0.0);
      found = Surface(select(LOOSE, behind.slot, height > -RESTING), front, distance, i, faces[i].tier, false, faces[i].mark);
    }
  }
  textureStore(foundOut, pixel.xy, packSurface(found));
  storeLit(pixel.xy, litAt(pixel.xy));
}
