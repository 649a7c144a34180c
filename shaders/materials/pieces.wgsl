// Pieces with joints between them: in rows, as bricks, tiles and planks are laid, or as stones fall.
import package::materials::mark::{changeOf, Place, widthOf};
import package::materials::noise::{cellAt, cellBeside, clarity, random, softStep, TURN};

struct Piece {
  // Three numbers from 0 to 1 that are its own, and how clearly a pixel tells it from the next.
  chance: vec3f,
  seen: f32,
  // The share of the pixel that is joint.
  joint: f32,
  // Of its edges.
  slope: vec3f,
  // In rows: their way and the way across them, and the point from the piece's middle along those.
  axes: mat2x3f,
  within: vec2f,
}

const EIGHTH_TURN = 0.78539816;

// Rows lie level on a wall, and along X on a floor. A wall is taken to face one of eight ways, and
// each row changes way at another place, so that a round tower has cut bricks and no seam.
fn axesOf(place: Place, height: f32) -> mat2x3f {
  if abs(place.normal.y) > 0.84 {
    return mat2x3f(1.0, 0.0, 0.0, 0.0, 0.0, 1.0);
  }
  let early = 0.3 * random(vec3i(0, i32(floor(place.point.y / height)), 0)).x - 0.15;
  let heading = EIGHTH_TURN * round(atan2(place.normal.x, place.normal.z) / EIGHTH_TURN + early);
  return mat2x3f(cos(heading), 0.0, -sin(heading), 0.0, 1.0, 0.0);
}

// The integral of a joint of this width at each whole number.
fn jointsUpTo(at: vec2f, joint: vec2f) -> vec2f {
  let moved = at + 0.5 * joint;
  return floor(moved) * joint + min(fract(moved), joint);
}

// From 0 in a joint to 1 on a piece.
fn riseAt(at: vec2f, joint: vec2f) -> vec2f {
  let rise = saturate((0.5 - abs(fract(at) - 0.5) - 0.3 * joint) / (0.9 * joint));
  return rise * rise * (3.0 - 2.0 * rise);
}

// Each row is moved along by `bond` pieces, and by up to `scatter` more. `wobble` makes edges uneven.
fn laid(place: Place, size: vec2f, joint: f32, bond: f32, scatter: f32, wobble: vec3f, seed: vec3i) -> Piece {
  let axes = axesOf(place, size.y);
  var at = ((place.point + wobble) * axes) / size;
  let row = floor(at.y);
  at.x += fract(bond * row) + scatter * random(vec3i(0, i32(row), 1) + seed).x;
  let within = fract(at);
  let steps = mat2x2f(place.across * axes, place.down * axes);
  let width = max(sqrt(steps[0] * steps[0] + steps[1] * steps[1]) / size, vec2f(1e-3));
  let seen = vec2f(clarity(width.x), clarity(width.y));

  let share = clamp(joint / size, vec2f(1e-6), vec2f(0.5));
  let ends = mat2x2f(within - 0.5 * width, within + 0.5 * width);
  let covered = mix(share, (jointsUpTo(ends[1], share) - jointsUpTo(ends[0], share)) / width, seen);
  // Where rows merge, so do their staggered ends.
  let clear = 1.0 - vec2f(mix(share.x, covered.x, seen.y), covered.y);
  let rise = (riseAt(ends[1], share) - riseAt(ends[0], share)) / width * seen * clear.yx;

  let chance = random(vec3i(vec2i(floor(at)), 0) + seed);
  let slope = axes * (0.9 * share * rise * vec2f(seen.y, 1.0));
  return Piece(chance, clarity(0.6 * max(width.x, width.y)), 1.0 - clear.x * clear.y, slope, axes, (within - 0.5) * size);
}

// How round the stones' corners are.
const ROUNDING = 0.045;

// The cells around scattered centres. Distances are taken along the surface, so that joints are even
// however it cuts them.
fn cobbled(place: Place, joint: f32, wobble: vec3f) -> Piece {
  let width = widthOf(place, vec3f(1.0));
  let meanJoint = 1.0 - exp(-2.9 * (joint + 0.25 * ROUNDING));
  var piece = Piece(vec3f(0.5), clarity(1.2 * width), meanJoint, vec3f(), mat2x3f(), vec2f());
  if piece.seen <= 0.0 {
    return piece;
  }
  let point = TURN * (place.point + wobble);
  let normal = TURN * place.normal;
  let own = cellAt(point);
  var nearness = 1e-12;
  var inward = vec3f();
  for (var i = 0u; i < 27u; i++) {
    let other = cellBeside(point, i).toCentre;
    let apart = other - own.toCentre;
    let along = apart - normal * dot(apart, normal);
    let span = max(length(along), 1e-3);
    let near = select(0.0, exp(-dot(0.5 * (other + own.toCentre), apart) / (span * ROUNDING)), dot(apart, apart) > 1e-4);
    nearness += near;
    inward -= near * along / span;
  }
  let depth = -ROUNDING * log(nearness);
  let way = (inward / nearness) * TURN;
  let blur = changeOf(place, way) + 0.01;
  let covered = softStep(depth, 0.5 * joint, blur) - softStep(depth, -0.5 * joint, blur);
  let onStone = max(depth - 0.5 * joint, 0.0);
  piece.chance = own.random;
  piece.joint = mix(meanJoint, select(covered, softStep(depth, 0.5 * joint, blur), depth < 0.0 && blur < joint), piece.seen);
  piece.slope = piece.seen * (1.0 - piece.joint) * way * 0.16 / (0.09 + blur) * exp(-onStone / (0.09 + blur));
  return piece;
}
