// Estimates take few taps, turned differently in each pixel of a 4 × 4 tile. A filter over a window
// of that size then holds every turn once.

// From 0 to 1, in sixteen steps. Neighbours are far apart, and each sample of a picture shifts them all.
fn patternAt(pixel: vec2u, sample: u32) -> f32 {
  let mixed = pixel.x ^ pixel.y;
  let rank = ((mixed & 1u) << 3u) | ((pixel.y & 1u) << 2u) | (mixed & 2u) | ((pixel.y & 2u) >> 1u);
  return (f32(rank) + fract(0.5 + 0.61803399 * f32(sample & 1023u))) / 16.0;
}
