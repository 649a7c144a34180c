// Solid noise, with one feature to the unit. A `width` is a pixel's footprint in the same units.

// Three numbers from 0 to 1.
fn random(cell: vec3i) -> vec3f {
  var word = dot(bitcast<vec3u>(cell), vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du)) + 0x27d4eb2fu;
  word = (word ^ (word >> 15u)) * 0x2c1b3c6du;
  word = (word ^ (word >> 13u)) * 0x297a2d39u;
  word ^= word >> 16u;
  return (vec3f((vec3u(word) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) + 0.5) / 1024.0;
}

struct Noise {
  // Within about -1 to 1, and 0 on average.
  value: f32,
  // Its gradient.
  slope: vec3f,
}

fn noise(point: vec3f) -> Noise {
  let cell = floor(point);
  let within = point - cell;
  let eased = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
  let rate = 30.0 * within * within * (within - 1.0) * (within - 1.0);
  var sum = Noise();
  for (var i = 0u; i < 8u; i++) {
    let corner = vec3f((vec3u(i) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
    let gradient = 3.6 * random(vec3i(cell + corner)) - 1.8;
    let height = dot(gradient, within - corner);
    let shares = mix(1.0 - eased, eased, corner);
    let share = shares.x * shares.y * shares.z;
    sum.value += share * height;
    sum.slope += share * gradient + height * (2.0 * corner - 1.0) * rate * shares.yzx * shares.zxy;
  }
  return sum;
}

// From 1 for features that a pixel resolves, to 0 for those that it would alias.
fn clarity(width: f32) -> f32 {
  return 1.0 - smoothstep(0.3, 0.9, width);
}

// It keeps the lattice of each octave off the axes, which people build along.
const TURN = mat3x3f(2.0, 3.0, 6.0, 3.0, -6.0, 2.0, 6.0, 2.0, -3.0) * (1.0 / 7.0);

// Octaves of noise, each twice as fine and `gain` times as strong. Those finer than a pixel are left out.
fn fractal(point: vec3f, width: f32, octaves: u32, gain: f32) -> Noise {
  var sum = Noise();
  var toOctave = TURN;
  var strength = sqrt(max(1.0 - gain * gain, 0.1));
  var blur = width;
  for (var i = 0u; i < min(octaves, 12u) && blur < 0.9; i++) {
    let octave = noise(toOctave * point + 0.37 * f32(i + 1u));
    let share = strength * clarity(blur);
    sum.value += share * octave.value;
    sum.slope += share * (octave.slope * toOctave);
    toOctave = 2.0 * TURN * mat3x3f(toOctave[0].yzx, toOctave[1].yzx, toOctave[2].yzx);
    strength *= gain;
    blur *= 2.0;
  }
  return sum;
}

struct Cell {
  // From the point to the nearest of the scattered centres.
  toCentre: vec3f,
  // Three numbers from 0 to 1, the same throughout the cell.
  random: vec3f,
}

fn cellBeside(point: vec3f, neighbour: u32) -> Cell {
  let cube = floor(point) + vec3f((vec3u(neighbour) / vec3u(1u, 3u, 9u)) % 3u) - 1.0;
  let place = random(vec3i(cube));
  return Cell(cube - point + 0.1 + 0.8 * place, fract(place.yzx * 37.0 + place.zxy));
}

fn cellAt(point: vec3f) -> Cell {
  var nearest = Cell(vec3f(9.0), vec3f());
  for (var i = 0u; i < 27u; i++) {
    let cell = cellBeside(point, i);
    if dot(cell.toCentre, cell.toCentre) < dot(nearest.toCentre, nearest.toCentre) {
      nearest = cell;
    }
  }
  return nearest;
}

// The share of a pixel in which `value` is past `edge`, if it changes by `width` across the pixel.
fn softStep(edge: f32, value: f32, width: f32) -> f32 {
  return saturate(0.5 + (value - edge) / max(width, 1e-9));
}
