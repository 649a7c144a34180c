// What all the faces of glass along a pixel's ray add up to. A face that the ray enters by takes its
// distance off and one that it leaves by adds it, which leaves the way within the glass. The sums
// are whole numbers that wrap, so they come out the same in any order, however far away the glass is.
import package::view::view::view;

struct Crossing {
  // Optical depths: of the glass itself, and of what its faces reflect.
  absorbed: vec3f,
  reflected: f32,
  // In metres.
  thickness: f32,
  // How far the ray is turned aside, as tangents. The two faces of a pane cancel, and a lens's do not.
  bend: vec2f,
}

// The words of one pixel.
struct Sums {
  absorbed: array<atomic<i32>, 3>,
  reflected: atomic<i32>,
  thickness: atomic<i32>,
  // Sixteen bits for each.
  bend: atomic<i32>,
}

@group(0) @binding(231) var<storage, read_write> sums: array<Sums>;

const STEPS_OF_DEPTH = 8192.0;
const STEPS_OF_METRE = 131072.0;
const STEPS_OF_BEND = 8192.0;

fn wrapped(steps: f32) -> i32 {
  return i32(round(steps - 4294967296.0 * round(steps / 4294967296.0)));
}

fn placeOf(pixel: vec2u) -> u32 {
  return pixel.y * u32(view.size.x) + pixel.x;
}

fn addFace(pixel: vec2u, face: Crossing) {
  let at = placeOf(pixel);
  for (var channel = 0u; channel < 3u; channel++) {
    atomicAdd(&sums[at].absorbed[channel], wrapped(face.absorbed[channel] * STEPS_OF_DEPTH));
  }
  atomicAdd(&sums[at].reflected, wrapped(face.reflected * STEPS_OF_DEPTH));
  atomicAdd(&sums[at].thickness, wrapped(face.thickness * STEPS_OF_METRE));
  let bend = vec2i(round(face.bend * STEPS_OF_BEND));
  atomicAdd(&sums[at].bend, bend.x * 65536 + bend.y);
}

// While a mesh is still being baked it has holes, and a sum may be negative.
fn crossingAt(pixel: vec2u) -> Crossing {
  let at = placeOf(pixel);
  let absorbed = vec3i(atomicLoad(&sums[at].absorbed[0]), atomicLoad(&sums[at].absorbed[1]), atomicLoad(&sums[at].absorbed[2]));
  let both = atomicLoad(&sums[at].bend);
  let second = extractBits(both, 0u, 16u);
  return Crossing(
    max(vec3f(absorbed), vec3f()) / STEPS_OF_DEPTH,
    f32(atomicLoad(&sums[at].reflected)) / STEPS_OF_DEPTH,
    max(f32(atomicLoad(&sums[at].thickness)), 0.0) / STEPS_OF_METRE,
    vec2f(f32((both - second) / 65536), f32(second)) / STEPS_OF_BEND,
  );
}
