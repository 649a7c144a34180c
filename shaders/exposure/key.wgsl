// The meter reads the light that falls on things, not what they give back, so that snow stays white
// and coal black, and painting a wall does not change the exposure.
import package::exposure::exposure::UNLIT;
import package::maths::maths::luminanceOf;
import package::nits::nits::Lit;
import package::view::view::view;

// A sky alone is shown at no more than this share of white.
const SKY_SHOWN = 0.6;

// In stops: the white that would suit this pixel. What glows or glints suits its own light.
fn keyOf(lit: Lit) -> f32 {
  let own = luminanceOf(lit.light);
  // A dim backdrop stands for the lights under it, so that a small prop before it is not burnt out.
  let ofSky = select(0.0, max(own / SKY_SHOWN, 1.0 / view.exposure), own > 0.0);
  let white = select(max(lit.incident, own), ofSky, lit.incident < 0.0);
  return select(UNLIT, log2(white), white > 1e-7);
}
