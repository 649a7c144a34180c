// What the overlay's rasters share. Their places are in pixels of the shown picture.
import package::view::rays::clipPlaceOf;
import package::view::view::view;

struct OverlayLayer {
  // From the eye to where the marks' positions are counted from.
  origin: vec3f,
  // Multiplies widths.
  zoom: f32,
  // Whether the marks are in pixels already, and in front of everything.
  isFlat: u32,
}

@group(0) @binding(280) var<uniform> overlay: OverlayLayer;

// A corner of one of the two triangles of a square, from -1 to 1.
fn cornerOf(vertex: u32) -> vec2f {
  let bits = vec2u(0x32u, 0x2cu) >> vec2u(vertex % 6u);
  return 2.0 * vec2f(bits & vec2u(1u)) - 1.0;
}

fn rasterPlaceOf(place: vec2f) -> vec4f {
  return vec4f(clipPlaceOf(place, view.size), 0.0, 1.0);
}
