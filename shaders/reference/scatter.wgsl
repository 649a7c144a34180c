// Where a path goes on from a surface: by the cosine, or into the lobe.
import package::lighting::brdf::{highlight, Response};
import package::maths::maths::{basisAround, luminanceOf, PI};
import package::maths::sequence::around;

// A surface, as a path arrives at it.
struct Turning {
  response: Response,
  normal: vec3f,
  eye: vec3f,
}

// Some paths always go by the cosine, so that the light on the surface is known.
fn lobeShareOf(response: Response) -> f32 {
  let mirrored = luminanceOf(response.mirrored);
  return min(mirrored / max(mirrored + luminanceOf(response.diffuse), 1e-9), 0.9);
}

// A facet's normal among those that the eye sees, as a point on a spherical cap (Dupuy and Benyoub, 2023).
fn visibleFacet(at: Turning, point: vec2f) -> vec3f {
  let basis = basisAround(at.normal);
  let stretch = vec3f(at.response.width, at.response.width, 1.0);
  let seen = normalize(at.eye * basis * stretch);
  let onCap = around(vec3f(0.0, 0.0, 1.0), mix(1.0, -seen.z, point.x), point.y);
  return basis * normalize((onCap + seen) * stretch + vec3f(0.0, 0.0, 1e-9));
}

fn scattered(at: Turning, lot: f32, point: vec2f) -> vec3f {
  if lot < lobeShareOf(at.response) {
    return reflect(-at.eye, visibleFacet(at, point));
  }
  return around(at.normal, sqrt(1.0 - point.x), point.y);
}

// How likely that gives a direction above the surface, for each steradian.
fn densityOf(at: Turning, direction: vec3f) -> f32 {
  let squared = at.response.width * at.response.width;
  let aside = cross(at.normal, normalize(at.eye + direction));
  let spread = mix(squared, 1.0, dot(aside, aside));
  let hidden = at.response.toEye + sqrt(mix(at.response.toEye * at.response.toEye, 1.0, squared));
  return mix(dot(at.normal, direction) / PI, squared / (2.0 * PI * spread * spread * hidden), lobeShareOf(at.response));
}

// Nits for each lux, from a light with this sine of its angular radius.
fn reflectanceOf(at: Turning, direction: vec3f, size: f32) -> vec3f {
  return at.response.diffuse / PI + highlight(at.response, at.normal, at.eye, direction, size);
}
