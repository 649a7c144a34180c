// Gives back some of the crispness that averaging samples takes.
import package::exposure::exposure::exposure;
import package::maths::maths::luminanceOf;
import package::nits::nits::litAt;
import package::view::view::view;

// From 0 to 1, about as the display will show it.
fn shownLevel(light: vec3f) -> f32 {
  let exposed = min(luminanceOf(light) * exposure(), 1e3);
  return exposed / (1.0 + exposed);
}

fn levelBeside(pixel: vec2u, offset: vec2f) -> f32 {
  return shownLevel(litAt(vec2u(clamp(vec2f(pixel) + offset, vec2f(), view.size - 1.0))).light);
}

// A factor on the pixel's light. It never takes it past its neighbours, so an edge gets no fringe.
fn sharpening(light: vec3f, pixel: vec2u, amount: f32) -> f32 {
  let own = shownLevel(light);
  let around = vec4f(
    levelBeside(pixel, vec2f(-1.0, 0.0)),
    levelBeside(pixel, vec2f(1.0, 0.0)),
    levelBeside(pixel, vec2f(0.0, -1.0)),
    levelBeside(pixel, vec2f(0.0, 1.0)),
  );
  let least = min(own, min(min(around.x, around.y), min(around.z, around.w)));
  let most = max(own, max(max(around.x, around.y), max(around.z, around.w)));
  let sharp = clamp(own + 2.0 * amount * (own - dot(around, vec4f(0.25))), least, most);
  return select(1.0, sharp * (1.0 - own) / (own * (1.0 - sharp)), own > 1e-6);
}
