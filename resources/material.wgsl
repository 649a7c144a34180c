// A material's own shader: moss that grows on what faces up. Save, and Kiln shows the change.
//
// spot:   position, normal, footprint (a pixel's size), across, down (the steps to the next pixels),
//         all in the creation's own frame and metres; and copy (three numbers, each placement's own)
// given:  color (linear), roughness, metallic, specular, emission (nits) and normal, so far
//
// noise(point)                          .value, about -1 to 1, and its gradient .slope
// fractal(point, width, octaves, gain)  octaves of that, but none finer than `width`
// cellAt(point)                         .toCentre and .random of the nearest scattered cell
// random(vec3i)   softStep(edge, value, width)   clarity(width)   bumped(normal, slope)   hex(0xrrggbb)

// How much of it is overgrown.
@slider(0, 1) override cover = 0.5;
// The size of a patch, in metres.
@slider(0.005, 2) override size = 0.3;

fn material(spot: Spot, given: Look) -> Look {
  let point = spot.position / size;
  let width = spot.footprint / size;
  let patches = fractal(point, width, 6, 0.65);
  let tufts = fractal(14.0 * point, 14.0 * width, 3, 0.7);
  let moss = softStep(1.6 - 2.6 * cover, patches.value + 0.6 * spot.normal.y, 0.15 + width);

  var look = given;
  look.color = mix(given.color, mix(hex(0x2f4a1c), hex(0x6f8a2e), 0.45 + tufts.value), moss);
  look.roughness = mix(given.roughness, 1.0, moss);
  look.metallic = mix(given.metallic, 0.0, moss);
  look.normal = bumped(given.normal, 0.2 * moss * tufts.slope);
  return look;
}
