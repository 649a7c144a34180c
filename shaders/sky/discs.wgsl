// The sun and the moon. One that is smaller than a pixel is widened and dimmed, so that its nits
// always sum to its lux.
import package::maths::maths::{basisAround, PI};
import package::sky::footprint::{pixelAngleOf, sightThrough};
import package::sky::heavens::heavens;

// How much darker the sun's edge is than its centre.
const LIMB_DARKENING = vec3f(0.52, 0.6, 0.72);

// `normal` is of the sphere, with z towards the eye. Each of these has a mean of 1 over the disc.
fn sunFace(normal: vec3f) -> vec3f {
  return (1.0 - LIMB_DARKENING * (1.0 - normal.z)) / (1.0 - LIMB_DARKENING / 3.0);
}

fn moonFace(normal: vec3f, toSun: vec3f) -> vec3f {
  let waves = sin(5.0 * normal + 2.0 * sin(7.0 * normal.yzx + 1.0));
  let seas = 1.0 + 0.3 * clamp(waves.x + waves.y * waves.z, -1.0, 1.0);
  return vec3f(seas * saturate(0.5 + 8.0 * dot(normal, toSun)) / max(heavens.moonShare, 0.02));
}

fn discsAt(pixel: vec2u) -> vec3f {
  let sight = sightThrough(vec2f(pixel) + 0.5);
  let angle = pixelAngleOf(sight);
  var light = vec3f();
  for (var orb = 0u; orb < 2u; orb++) {
    let isMoon = orb == 1u;
    let towards = select(heavens.sun, heavens.moon, isMoon);
    let radius = clamp(1.2 * angle, heavens.discRadius, 1.0);
    if distance(normalize(sight), towards) > radius + angle {
      continue;
    }
    let basis = basisAround(-towards);
    let side = u32(clamp(16.0 * angle / radius, 3.0, 8.0));
    var sum = vec3f();
    for (var i = 0u; i < side * side; i++) {
      let direction = normalize(sightThrough(vec2f(pixel) + (vec2f(vec2u(i % side, i / side)) + 0.5) / f32(side)));
      let offset = (direction - towards) / radius;
      if dot(offset, offset) < 1.0 && direction.y > 0.0 {
        let normal = vec3f((offset * basis).xy, sqrt(1.0 - dot(offset, offset)));
        sum += select(sunFace(normal), moonFace(normal, heavens.sun * basis), isMoon);
      }
    }
    light += select(heavens.sunOnGround, heavens.moonOnGround, isMoon) * sum / (f32(side * side) * PI * radius * radius);
  }
  return light;
}
