// What a material is asked, and what it answers. All of it is in the creation's own frame and metres.
import package::generated::host::MOST_TURNS;
import package::materials::noise::random;

struct Spot {
  position: vec3f,
  // Of the mesh, before any bump.
  normal: vec3f,
  // Along the surface, to the next pixel or texel in the row and in the column.
  across: vec3f,
  down: vec3f,
  // The longer of those two.
  footprint: f32,
  // Three numbers from 0 to 1 that are this placement's own. They are 0.5 for what all copies share.
  copy: vec3f,
}

struct Look {
  // Linear.
  color: vec3f,
  roughness: f32,
  // In nits.
  emission: vec3f,
  metallic: f32,
  normal: vec3f,
  specular: f32,
}

fn spotOf(position: vec3f, normal: vec3f, across: vec3f, down: vec3f) -> Spot {
  return Spot(position, normal, across, down, max(length(across), length(down)), vec3f(0.5));
}

fn copyOf(placement: u32) -> vec3f {
  return random(vec3i(bitcast<i32>(placement), 1, 2));
}

// The normal of a surface that is raised by a height with this gradient.
fn bumped(normal: vec3f, slope: vec3f) -> vec3f {
  return normalize(normal - slope + normal * dot(slope, normal));
}

// The linear colour for one that is written 0xrrggbb.
fn hex(color: u32) -> vec3f {
  let stored = unpack4x8unorm(color).zyx;
  return select(pow((stored + 0.055) / 1.055, vec3f(2.4)), stored / 12.92, stored <= vec3f(0.04045));
}

var<private> turnsTaken = 0u;

// Every loop in a material's own shader begins its turns by asking this, so that none runs for ever.
fn isOutOfTurns() -> bool {
  turnsTaken++;
  return turnsTaken > MOST_TURNS;
}
