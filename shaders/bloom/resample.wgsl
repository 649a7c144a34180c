// Moves light between two grids of any sizes that cover the same rectangle, and keeps both a constant
// and the sum. Each cell of one grid carries a B-spline, and those add up to one everywhere. A weight is
// such a spline's integral over a cell of the other grid, never its value at a point.

// The integrals, up to x, of the linear and the cubic B-spline. They reach 1 and 2 cells from zero.
fn hatBefore(x: vec2f) -> vec2f {
  let within = clamp(x, vec2f(-1.0), vec2f(1.0));
  return 0.5 + within - 0.5 * within * abs(within);
}

fn bellBefore(x: vec2f) -> vec2f {
  let outer = max(2.0 - abs(x), vec2f());
  let inner = max(outer - 1.0, vec2f());
  let beyond = (outer * outer * outer * outer - 4.0 * inner * inner * inner * inner) / 24.0;
  return select(beyond, 1.0 - beyond, x > vec2f());
}

// Mirrors about the grid's edge, and not about its last cell's centre, so that what leaves comes back.
fn reflected(cell: vec2f, cells: vec2f) -> vec2u {
  return vec2u(clamp(min(max(cell, -1.0 - cell), 2.0 * cells - 1.0 - cell), vec2f(), cells - 1.0));
}

// The mean of the source's top left `cells` under the hat of one `texel` among `texels`.
fn reduced(source: texture_2d<f32>, cells: vec2f, texel: vec2u, texels: vec2f) -> vec3f {
  let centre = vec2f(texel) + 0.5;
  let step = texels / cells;
  let first = floor((centre - 1.0) / step);
  let end = (centre + 1.0) / step;
  var sum = vec3f();
  for (var y = first.y; y < end.y; y += 1.0) {
    let rows = hatBefore(vec2f(y, y + 1.0) * step.y - centre.y);
    var row = vec3f();
    for (var x = first.x; x < end.x; x += 1.0) {
      let columns = hatBefore(vec2f(x, x + 1.0) * step.x - centre.x);
      row += (columns.y - columns.x) * textureLoad(source, reflected(vec2f(x, y), cells), 0).rgb;
    }
    sum += (rows.y - rows.x) * row;
  }
  return sum;
}

// How much of the spline of the cell at `centre` lies within a span.
fn coveredBy(span: vec2f, centre: f32, isBell: bool) -> f32 {
  let before = select(hatBefore(span - centre), bellBefore(span - centre), isBell);
  return before.y - before.x;
}

// The mean, over all of one `texel` among `texels`, of the splines of the source's top left `cells`.
fn spread(source: texture_2d<f32>, cells: vec2f, texel: vec2u, texels: vec2f, isBell: bool) -> vec3f {
  let low = vec2f(texel) * cells / texels;
  let high = vec2f(texel + 1u) * cells / texels;
  let reach = select(0.5, 1.5, isBell);
  let first = floor(low - reach);
  var sum = vec3f();
  for (var y = first.y; y < high.y + reach; y += 1.0) {
    var row = vec3f();
    for (var x = first.x; x < high.x + reach; x += 1.0) {
      let light = textureLoad(source, reflected(vec2f(x, y), cells), 0).rgb;
      row += coveredBy(vec2f(low.x, high.x), x + 0.5, isBell) * light;
    }
    sum += coveredBy(vec2f(low.y, high.y), y + 0.5, isBell) * row;
  }
  return sum / ((high.x - low.x) * (high.y - low.y));
}

// The hats' value at the texel's centre. It is near their mean only where the cells are much the larger.
fn interpolated(source: texture_2d<f32>, cells: vec2f, texel: vec2u, texels: vec2f) -> vec3f {
  let place = clamp((vec2f(texel) + 0.5) * cells / texels - 0.5, vec2f(), cells - 1.0);
  let low = vec2u(place);
  let high = vec2u(ceil(place));
  let along = fract(place);
  let above = mix(textureLoad(source, low, 0), textureLoad(source, vec2u(high.x, low.y), 0), along.x);
  let below = mix(textureLoad(source, vec2u(low.x, high.y), 0), textureLoad(source, high, 0), along.x);
  return mix(above, below, along.y).rgb;
}
