// What a pattern is asked, in units of its size, and what it answers.

struct Place {
  point: vec3f,
  normal: vec3f,
  // To the next pixel in the row and in the column.
  across: vec3f,
  down: vec3f,
}

struct Mark {
  // The share of the second colour.
  second: f32,
  // In stops for red, green and blue, at a variety of 1: how the first colour strays.
  tone: vec3f,
  // The gradient of its height, at a bump of 1.
  slope: vec3f,
}

fn widthOf(place: Place, scale: vec3f) -> f32 {
  return max(length(place.across * scale), length(place.down * scale));
}

// By how much something with this gradient changes over the pixel.
fn changeOf(place: Place, gradient: vec3f) -> f32 {
  return length(vec2f(dot(gradient, place.across), dot(gradient, place.down)));
}

// For numbers from 0 to 1: lighter or darker, and a little warmer or cooler, as natural things differ.
fn toneOf(chance: vec3f) -> vec3f {
  let stray = 2.0 * chance - 1.0;
  return stray.x + stray.y * vec3f(0.16, 0.0, -0.22) + stray.z * vec3f(-0.04, 0.04, -0.04);
}
