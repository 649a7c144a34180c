// The sky without its layers.
import package::maths::maths::PI;
import package::sky::cube::betweenCentres;
import package::sky::heavens::IS_PHYSICAL;
import package::sky::sky::{sky, skySampler};

@group(0) @binding(168) var airView: texture_2d<f32>;

fn airViewAt(place: vec2f) -> vec3f {
  return sky.unit * textureSampleLevel(airView, skySampler, betweenCentres(place, textureDimensions(airView)), 0.0).rgb;
}

// In nits. Below the horizon, it is the horizon's.
fn clearSkyAlong(direction: vec3f) -> vec3f {
  let rise = saturate(direction.y);
  if !IS_PHYSICAL {
    return mix(sky.zenith, sky.horizon, (1.0 - rise) * (1.0 - rise) * (1.0 - rise));
  }
  let bearing = atan2(direction.x, select(direction.z, 1e-9, direction.z == 0.0));
  return airViewAt(vec2f(0.5 + bearing / (2.0 * PI), sqrt(rise)));
}

// Roughly, the nits of a white floor under it.
fn meanClearSky() -> vec3f {
  if !IS_PHYSICAL {
    return mix(sky.zenith, sky.horizon, 0.1);
  }
  var sum = vec3f();
  for (var i = 0u; i < 4u; i++) {
    sum += airViewAt(vec2f(0.125 + 0.25 * f32(i), 0.7));
  }
  return sum / 4.0;
}
