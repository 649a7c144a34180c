// Where a path goes on from a surface: by the cosine, into the lobe, or towards something that glows.
import package::lighting::brdf::{highlight, Response};
import package::maths::maths::{basisAround, luminanceOf, PI};
import package::maths::sequence::around;
import package::trace::glows::{glowDensity, glowWeightsAt, towardsGlow};

// Of the paths from a matt surface, while there is something to aim at.
const AIMED_SHARE = 0.25;

struct Scattered {
  direction: vec3f,
  // What the light from there is multiplied by: on this surface, and on a white matt one.
  weight: vec3f,
  white: f32,
}

// A facet's normal among those that the eye sees, as a point on a spherical cap (Dupuy and Benyoub, 2023).
fn visibleFacet(normal: vec3f, eye: vec3f, width: f32, point: vec2f) -> vec3f {
  let basis = basisAround(normal);
  let stretch = vec3f(width, width, 1.0);
  let seen = normalize(eye * basis * stretch);
  let onCap = around(vec3f(0.0, 0.0, 1.0), mix(1.0, -seen.z, point.x), point.y);
  return basis * normalize((onCap + seen) * stretch + vec3f(0.0, 0.0, 1e-9));
}

fn lobeDensity(response: Response, normal: vec3f, eye: vec3f, direction: vec3f) -> f32 {
  let squared = response.width * response.width;
  let aside = cross(normal, normalize(eye + direction));
  let spread = mix(squared, 1.0, dot(aside, aside));
  let hidden = response.toEye + sqrt(mix(response.toEye * response.toEye, 1.0, squared));
  return squared / (2.0 * PI * spread * spread * hidden);
}

fn scatter(response: Response, start: vec3f, normal: vec3f, eye: vec3f, lot: f32, point: vec2f) -> Scattered {
  let glowing = glowWeightsAt(start);
  let mirrored = luminanceOf(response.mirrored);
  // Some always go by the cosine, so that the light on the surface is known.
  let ofLobe = min(mirrored / max(mirrored + luminanceOf(response.diffuse), 1e-9), 0.9);
  let ofGlow = select(0.0, AIMED_SHARE * (1.0 - ofLobe), glowing > 0.0);
  var direction = around(normal, sqrt(1.0 - point.x), point.y);
  if lot < ofLobe {
    direction = reflect(-eye, visibleFacet(normal, eye, response.width, point));
  } else if lot < ofLobe + ofGlow {
    direction = towardsGlow(start, glowing, point);
  }
  let cosine = dot(normal, direction);
  if cosine <= 1e-6 {
    return Scattered();
  }
  let density = ofLobe * lobeDensity(response, normal, eye, direction) + ofGlow * glowDensity(start, glowing, direction)
    + (1.0 - ofLobe - ofGlow) * cosine / PI;
  let reflectance = response.diffuse / PI + highlight(response, normal, eye, direction, 0.0);
  return Scattered(direction, reflectance * (cosine / density), cosine / (PI * density));
}
