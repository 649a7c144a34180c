// The probes: three nested lattices, each a window that wraps around in a block of slots.
import package::generated::host::{MAP_SIDE, PROBE_LEVELS, PROBE_NODES, PROBES_ACROSS};
import package::maths::octahedron::{offOctahedron, onOctahedron};

override HAS_INDIRECT = false;

struct ProbeLevel {
  // Of the window's first probe.
  corner: vec3f,
  spacing: f32,
  // That probe's place in the endless lattice, and in the block.
  first: vec3u,
  firstSlot: u32,
  wrap: vec3u,
  // The probes that are in use along each axis, and those that there is room for.
  count: vec3u,
  room: vec3u,
  // In spacings from the corner: where the eye's share of this level has faded to nothing.
  fadeLeast: vec3f,
  fadeGreatest: vec3f,
}

// As a probe stands. Nothing is near it, so no surface has a use for it.
const IDLE = 0u;
// It found no way out of a solid.
const BURIED = 1u;
const ALIVE = 2u;
const UNMEASURED = 3u;

struct Probe {
  // In spacings from its lattice point.
  offset: vec3f,
  // Of the lattice point that it was measured for. Its slot may since have passed to another.
  tag: u32,
  // The mean of the nits around it, which is the unit of its maps of light.
  mean: f32,
  // Rises to 1 as its first light comes in.
  presence: f32,
  // A bit for each channel whose lamp it cannot see.
  hiddenLamps: u32,
  standing: u32,
  // For visibility only. See `packFirstHit`.
  firstHits: array<u32, 144>,
}

@group(0) @binding(275) var<uniform> probeLevels: array<ProbeLevel, PROBE_LEVELS>;
@group(0) @binding(276) var<storage, read> probes: array<Probe>;
// Two maps side by side for each probe. Their texels lie on the octahedron's edges too, so none needs a border.
@group(0) @binding(277) var probeLight: texture_2d<f32>;
@group(0) @binding(278) var probeSampler: sampler;

// What a white matt surface shows, with the share of that which is straight from the sky; and the surfaces'
// light within a narrower lobe, with the share of the lobe that is sky.
const MATT_MAP = 0u;
const GLOSSY_MAP = 1u;

// In spacings: how far first hits are looked for. No receiver is farther from its probes.
const MAP_REACH = 3.0;
const NO_HIT = 0u;

fn slotOf(level: u32, cell: vec3u) -> u32 {
  let room = probeLevels[level].room;
  let beyond = probeLevels[level].wrap + cell;
  let place = select(beyond, beyond - room, beyond >= room);
  return probeLevels[level].firstSlot + place.x + room.x * (place.y + room.y * place.z);
}

// Never zero, which a new slot has.
fn tagOf(level: u32, cell: vec3u) -> u32 {
  return 2u * dot(probeLevels[level].first + cell, vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du)) + 1u;
}

fn placeOf(level: u32, cell: vec3u, offset: vec3f) -> vec3f {
  return probeLevels[level].corner + (vec3f(cell) + offset) * probeLevels[level].spacing;
}

// Not a unit vector: the sizes of its parts add up to 1.
fn mapDirection(texel: vec2u) -> vec3f {
  return offOctahedron((2.0 * vec2f(texel) + 1.0) / f32(MAP_SIDE) - 1.0);
}

// The distance, as a multiple of `mapDirection`, below two signed bytes of normal.
fn packFirstHit(hit: vec3f, normal: vec3f) -> u32 {
  let distance = u32(dot(abs(hit), vec3f(65535.0 / (2.0 * MAP_REACH))) + 0.5);
  return max(distance, 1u) | pack4x8snorm(vec4f(0.0, 0.0, onOctahedron(normal)));
}

fn firstHitOf(word: u32, texel: vec2u) -> vec3f {
  return mapDirection(texel) * (f32(word & 0xffffu) * (2.0 * MAP_REACH / 65535.0));
}

// Like `mapDirection`, not a unit vector.
fn firstNormalOf(word: u32) -> vec3f {
  return offOctahedron(unpack4x8snorm(word).zw);
}

fn firstTexelOf(slot: u32, map: u32) -> vec2u {
  return PROBE_NODES * vec2u(2u * (slot % PROBES_ACROSS) + map, slot / PROBES_ACROSS);
}

// In texels from a map's corner. It keeps off the very edge, where a sampler's rounding would reach the next probe.
fn placeInMap(direction: vec3f) -> vec2f {
  return 0.5 + (0.5 + 0.498 * onOctahedron(direction)) * f32(PROBE_NODES - 1u);
}

fn probeLightAt(slot: u32, map: u32, place: vec2f) -> vec4f {
  let texel = textureSampleLevel(probeLight, probeSampler, (vec2f(firstTexelOf(slot, map)) + place) / vec2f(textureDimensions(probeLight)), 0.0);
  return vec4f(probes[slot].mean * texel.rgb, texel.a);
}
