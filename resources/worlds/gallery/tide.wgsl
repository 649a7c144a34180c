// Slow bands of colour.

// Where in the spectrum it starts.
@slider(0, 1) override hue = 0.0;
// How many bands there are.
@slider(1, 12) override bands = 4.0;

@pass fn main(pixel: Pixel) -> vec4f {
  let place = vec3f(pixel.uv * pixel.size / pixel.size.y, 0.08 * pixel.time + 9.0 * hue);
  let swell = pixel.uv.y + 0.25 * sin(3.0 * place.x + 6.0 * place.z) + 0.08 * sin(7.0 * place.x - 9.0 * place.z);
  let band = floor(swell * bands) / bands;
  let tint = 0.55 + 0.45 * cos(6.2832 * (hue + 0.35 * band + vec3f(0.0, 0.15, 0.32)));
  return vec4f(tint * tint * (0.6 + 0.4 * fract(swell * bands)), 1.0);
}
