// A shader pane. Save this file, and the pane changes.
//
// Each @pass gives every pixel a linear colour, and the last one is what the pane shows. look(NAME, uv)
// reads a pass: an earlier one as it is now, and this one or a later one as it was a step ago.
// `@image var lobby;` declares a picture from outside, such as the camera of that name.

// How fast the bands drift.
@slider(0, 4) override speed = 1.0;
// The seconds in which the pointer's trail fades.
@slider(0.1, 10) override memory = 2.0;

@pass fn trail(pixel: Pixel) -> vec4f {
  let gap = length((pixel.uv - pixel.pointer) * pixel.size) / pixel.size.y;
  let ink = f32(pixel.isOver) * (1.0 - smoothstep(0.0, select(0.05, 0.12, pixel.isPressed), gap));
  return max(look(trail, pixel.uv) * exp(-pixel.delta / memory), vec4f(ink));
}

@pass fn main(pixel: Pixel) -> vec4f {
  let time = speed * pixel.time;
  let wave = pixel.uv.x + 0.15 * sin(6.0 * pixel.uv.y + time) + 0.1 * time;
  let bands = 0.5 + 0.5 * cos(6.2832 * (wave + vec3f(0.0, 0.33, 0.67)));
  return vec4f(mix(bands * bands, vec3f(1.0), look(trail, pixel.uv).x), 1.0);
}
