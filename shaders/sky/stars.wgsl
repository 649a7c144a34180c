// At most one star in each cell of a sphere that is cut into rings. A star's lux is shared among
// the nine pixels around it, so it is the same at any size of picture.
import package::maths::maths::PI;
import package::sky::footprint::{pixelAngleOf, pointOfSight, sightThrough, steradiansOf};
import package::view::view::view;

struct Stars {
  // From their own frame to the world.
  turn: mat4x4f,
  // Of the faintest.
  lux: f32,
  // The share of the cells that have one.
  density: f32,
  seed: u32,
  // 1 if they fade out at the horizon.
  areHiddenBelow: f32,
}

@group(0) @binding(178) var<uniform> stars: Stars;

const RINGS = 128.0;

// The pole of the band in which they are thickest.
const GALAXY_POLE = vec3f(-0.198, 0.456, -0.868);

fn randomsOfStar(cell: u32) -> vec4f {
  var bits = (4u * cell + vec4u(0u, 1u, 2u, 3u)) ^ vec4u(stars.seed);
  bits = (bits ^ (bits >> vec4u(16u))) * 0x7feb352du;
  bits = (bits ^ (bits >> vec4u(15u))) * 0x846ca68bu;
  return vec4f((bits ^ (bits >> vec4u(16u))) >> vec4u(8u)) / 16777216.0;
}

// The quadratic B-spline, whose values one pixel apart sum to 1.
fn spreadOfStar(offset: vec2f) -> f32 {
  let away = abs(offset);
  let outer = max(1.5 - away, vec2f());
  let weights = select(0.5 * outer * outer, 0.75 - away * away, away < vec2f(0.5));
  return weights.x * weights.y;
}

fn starlightAt(point: vec2f, ring: f32, column: f32, columns: f32) -> vec3f {
  let randoms = randomsOfStar(u32(ring * 2.0 * RINGS + column));
  let fromPole = PI * (ring + randoms.x) / RINGS;
  let around = 2.0 * PI * (column + randoms.y) / columns - PI;
  let own = vec3f(sin(fromPole) * sin(around), cos(fromPole), sin(fromPole) * cos(around));
  let direction = (stars.turn * vec4f(own, 0.0)).xyz;
  let offBand = dot(own, GALAXY_POLE);
  if randoms.z >= stars.density * mix(0.4, 1.0, exp(-12.0 * offBand * offBand)) || dot(direction, view.forward) < 1e-3 {
    return vec3f();
  }
  // As in the real sky, those that are twice as bright are under half as many.
  let lux = stars.lux * pow(randoms.w + 0.001, -0.85);
  let hue = mix(vec3f(0.75, 1.0, 1.7), vec3f(1.45, 0.91, 0.55), fract(97.0 * randoms.z));
  return hue * lux * spreadOfStar(pointOfSight(direction) - point);
}

fn starsAt(pixel: vec2u) -> vec3f {
  let point = vec2f(pixel) + 0.5;
  let sight = sightThrough(point);
  let direction = normalize(sight);
  let own = (vec4f(direction, 0.0) * stars.turn).xyz;
  let fromPole = acos(clamp(own.y, -1.0, 1.0));
  let around = atan2(own.x, select(own.z, 1e-9, own.z == 0.0)) / (2.0 * PI) + 0.5;
  let reach = 2.2 * pixelAngleOf(sight) + 2e-4;
  let turns = 0.5 * min(reach / max(length(own.xz) - reach, 1e-6) / PI, 1.0);
  var lux = vec3f();
  let lastRing = min((fromPole + reach) * RINGS / PI, RINGS - 1.0);
  for (var ring = floor(max(fromPole - reach, 0.0) * RINGS / PI); ring <= lastRing; ring += 1.0) {
    let columns = ceil(2.0 * RINGS * sin(PI * (ring + 0.5) / RINGS));
    let first = floor((around - turns) * columns);
    let last = min((around + turns) * columns, first + columns - 1.0);
    for (var column = first; column <= last; column += 1.0) {
      lux += starlightAt(point, ring, f32(u32(column + columns) % u32(columns)), columns);
    }
  }
  return lux / steradiansOf(sight) * mix(1.0, smoothstep(0.0, 0.2, direction.y), stars.areHiddenBelow);
}
