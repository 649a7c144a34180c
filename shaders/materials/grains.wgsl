// The patterns that run through a solid, so that any cut shows them.
import package::materials::mark::{changeOf, Mark, Place, toneOf, widthOf};
import package::materials::noise::{cellAt, clarity, fractal, softStep, TURN};

// Patches with ragged edges, over a fine tooth.
fn mottle(place: Place) -> Mark {
  let width = widthOf(place, vec3f(1.0));
  let drift = fractal(0.6 * place.point + 11.0, 0.6 * width, 2u, 0.5);
  let patches = fractal(place.point + 0.1 * drift.slope, width, 7u, 0.68);
  let tooth = fractal(9.0 * place.point, 9.0 * width, 4u, 0.7);
  let second = smoothstep(-0.7, 0.9, patches.value + 0.4 * drift.value);
  let tone = drift.value * vec3f(0.7, 0.55, 0.35) + 0.7 * tooth.value;
  return Mark(second, tone, 0.06 * tooth.slope - 0.05 * patches.slope);
}

const DARK_GRAINS = 0.22;

// Crystals, as in granite. Some have the second colour, and they gather in drifts.
fn speckle(place: Place) -> Mark {
  let width = widthOf(place, vec3f(1.0));
  let drift = fractal(0.04 * place.point, 0.04 * width, 5u, 0.8);
  var mark = Mark(DARK_GRAINS + 0.16 * drift.value, vec3f(-0.35 * drift.value), vec3f());
  let seen = clarity(0.6 * width);
  if seen > 0.0 {
    let ragged = fractal(1.3 * place.point, 1.3 * width, 2u, 0.6);
    let chance = cellAt(TURN * place.point + 0.13 * ragged.slope).random;
    mark.second = mix(mark.second, softStep(chance.z, mark.second, 0.16), seen);
    mark.tone += seen * 1.2 * toneOf(chance);
    mark.slope = seen * 0.4 * (chance.yzx - 0.5) + 0.08 * ragged.slope;
  }
  return mark;
}

// The integral of a ring's darkness, which grows slowly through the year and ends at once.
fn ringsUpTo(years: f32) -> f32 {
  let part = fract(years) * fract(years);
  return 0.25 * (floor(years) + part * part);
}

const FIBRE = vec3f(5.0, 0.12, 5.0);
const SWAY = vec3f(0.085, 0.016, 0.085);

// Rings one unit apart, around a heart that wanders along Y.
fn wood(place: Place) -> Mark {
  let sway = fractal(SWAY * place.point, widthOf(place, SWAY), 4u, 0.42);
  let fromHeart = place.point.xz + vec2f(2.3, -1.7);
  let outward = fromHeart / max(length(fromHeart), 1e-6);
  let radius = length(fromHeart) + 3.2 * sway.value + 0.035 * place.point.y;
  let change = changeOf(place, vec3f(outward.x, 0.035, outward.y) + 3.2 * SWAY * sway.slope);

  // Good years and lean ones, which also give the figure that is left at a distance.
  let seasons = fractal(vec3f(0.11 * radius, 3.3, 7.1), 0.11 * change, 3u, 0.75);
  let fibres = fractal(FIBRE * place.point, widthOf(place, FIBRE), 2u, 0.7);
  let streaks = fractal(0.16 * FIBRE * place.point, widthOf(place, 0.16 * FIBRE), 2u, 0.7);
  let year = fract(radius + 1.1 * seasons.value + 0.09 * fibres.value);
  let blur = clamp(change, 0.14, 1.0);
  let late = (ringsUpTo(year + 0.5 * blur) - ringsUpTo(year - 0.5 * blur)) / blur;
  let ring = mix(0.25, late, clarity(0.8 * change));
  let second = saturate(0.08 + ring * (0.85 + 0.6 * streaks.value) + 0.22 * fibres.value);
  let tone = seasons.value * vec3f(0.6, 0.75, 0.9) + 0.5 * streaks.value + 0.4 * sway.value;
  return Mark(second, tone, -0.025 * FIBRE * fibres.slope - 0.04 * FIBRE * streaks.slope);
}

// A line of this thickness at each whole `phase`. Blurred, it is wider and as much fainter.
fn veinAt(phase: f32, thickness: f32, change: f32) -> f32 {
  let spread = thickness + 0.35 * min(change, 1.0);
  let line = thickness / spread * exp(-abs(fract(phase) - 0.5) / spread);
  return mix(2.0 * thickness, line, clarity(change));
}

// Bold veins in a cloudy ground, and finer ones that cross them.
fn marble(place: Place) -> Mark {
  let width = widthOf(place, vec3f(1.0));
  let clouds = fractal(1.1 * place.point + 5.0, 1.1 * width, 6u, 0.66);
  var mark = Mark(0.07 + 0.16 * clouds.value, vec3f(0.2, 0.22, 0.26) * -clouds.value, vec3f());
  var way = vec3f(0.62, 0.7, 0.36);
  var scale = 1.0;
  for (var family = 0; family < 3; family++) {
    let point = scale * place.point + 17.0 * f32(family);
    let folds = fractal(0.7 * point, 0.7 * scale * width, 7u, 0.5);
    let phase = dot(way, point) + 0.8 * folds.value;
    let change = changeOf(place, scale * (way + 0.56 * folds.slope));
    let swell = smoothstep(-0.5, 0.6, clouds.value * select(1.0, -1.0, family == 1) + 0.5 * folds.value);
    let vein = veinAt(phase, mix(0.004, 0.035, swell * swell), change) + 0.3 * swell * veinAt(phase, 0.13, change);
    mark.second += vein * mix(0.35, 1.0, swell) / scale;
    mark.slope += 0.06 * vein * folds.slope;
    way = normalize(way + 0.8 * TURN * way.zxy);
    scale *= 1.7;
  }
  mark.second = saturate(mark.second);
  return mark;
}
