// The whole sky but its discs and stars: the clear sky, the clouds and the land.
import package::maths::maths::{luminanceOf, PI};
import package::sky::clear::{clearSkyAlong, meanClearSky};
import package::sky::clouds::{cloudClarityAlong, clouds, cloudsAlong, overcastNits};
import package::sky::heavens::{heavens, IS_PHYSICAL};
import package::sky::sky::sky;

override HAS_CLOUDS = false;

// The nits along a ray, and the share of what lies beyond the clouds that shows.
fn layersAlong(direction: vec3f, phase: f32) -> vec4f {
  let clear = vec4f(clearSkyAlong(direction), 1.0);
  var skylight = meanClearSky();
  var seen = clear;
  if HAS_CLOUDS {
    // Beside the sun's light that a closed layer lets through, little of the blue is left.
    skylight = mix(vec3f(luminanceOf(skylight)), skylight, mix(0.3, 1.0, clouds.shade));
    let overcast = overcastNits(skylight);
    // A layer that leaves no sun on the ground shows none through its thin places.
    let beyond = mix(vec4f(overcast, 0.0), clear, smoothstep(0.01, 0.15, clouds.shade));
    seen = mix(vec4f(overcast, 0.0), beyond, clouds.shade);
    if direction.y > 0.0 {
      let layer = cloudsAlong(direction, skylight, phase);
      seen = mix(seen, vec4f(layer.rgb, 0.0) + layer.a * beyond, cloudClarityAlong(direction));
    }
    skylight = mix(overcast, skylight, clouds.shade);
  }
  if direction.y >= 0.0 {
    return seen;
  }
  let land = select(sky.ground, heavens.landAlbedo * (heavens.landLux / PI + skylight), IS_PHYSICAL);
  let nearness = max(1.0 + direction.y, 1e-6);
  let haze = 0.7 * pow(nearness, 70.0) + 0.3 * pow(nearness, 10.0);
  return vec4f(mix(land, seen.rgb, haze), seen.a);
}
