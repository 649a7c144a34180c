// What the estimate hands to the filter. Its taps are turned differently in each pixel of a 3 × 3
// tile, so that the filter's window holds every turn once, and is centred as an even one cannot be.
import package::view::view::view;

const WINDOW = 3u;

// A texel has the two lights' shares, and then a mark for each: one of these, or more for a noisy
// share. From DOUBTED to 1, a mark says how far the window's mean should take the share's place.
const UNQUERIED = 0.0;
const EXACT = 0.125;
// No blocker was found, but a neighbour may have found one.
const DOUBTED = 0.25;

// Two numbers from 0 to 1. Each sample of a picture shifts them.
fn phasesAt(pixel: vec2u) -> vec2f {
  let cell = pixel % WINDOW;
  let rank = WINDOW * ((cell.x + cell.y) % WINDOW) + cell.y;
  let shift = fract(0.5 + vec2f(0.75487767, 0.56984029) * f32(view.sample & 1023u));
  return (vec2f(f32(rank), f32(4u * rank % 9u)) + shift) / 9.0;
}
