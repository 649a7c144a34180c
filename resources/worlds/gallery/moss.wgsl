// Moss on what faces up.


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
