import package::generated::host::{FALSE_COLORS, FALSE_DECADES, LEAST_FALSE_NITS};
import package::maths::maths::luminanceOf;

// Bands make a slow change visible, as contours do on a map.
const BANDS_A_DECADE = 6.0;

fn falseColorOf(light: vec3f) -> vec3f {
  var colors = FALSE_COLORS;
  let decades = log2(max(luminanceOf(light) / LEAST_FALSE_NITS, 1.0)) / log2(10.0);
  let place = min(round(decades * BANDS_A_DECADE) / BANDS_A_DECADE, f32(FALSE_DECADES));
  let below = min(u32(place), FALSE_DECADES - 1u);
  return mix(colors[below], colors[below + 1u], place - f32(below));
}
