// A camera's picture as a line drawing, in two passes.

@image var seen;

@pass fn tone(pixel: Pixel) -> vec4f {
  return vec4f(sqrt(dot(look(seen, pixel.uv).rgb, vec3f(0.21, 0.72, 0.07))));
}

@pass fn main(pixel: Pixel) -> vec4f {
  let across = vec2f(1.0, 0.0) / pixel.size;
  let down = vec2f(0.0, 1.0) / pixel.size;
  let slope = vec2f(
    look(tone, pixel.uv + across).x - look(tone, pixel.uv - across).x,
    look(tone, pixel.uv + down).x - look(tone, pixel.uv - down).x,
  );
  return vec4f(mix(hex(0x10305cu), hex(0xeaf2ffu), smoothstep(0.02, 0.15, length(slope))), 1.0);
}
