import package::view::view::view;

// From nits to the display, on which 1 is white before the tone curve.
fn exposure() -> f32 {
  return view.exposure;
}
