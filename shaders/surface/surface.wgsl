import package::lighting::shade::shade;
import package::surface::creation::{palette, placementIds, placementMatrices};
import package::view::display::{display, probed};
import package::view::view::{DEBUG_DEPTH, DEBUG_NORMAL, DEBUG_OFF, view};

struct Surface {
  @builtin(position) clip: vec4f,
  // At the centroid, or a sample at a thin triangle's edge would extrapolate far beyond it.
  @location(0) @interpolate(perspective, centroid) fromEye: vec3f,
  @location(1) @interpolate(perspective, centroid) normal: vec3f,
  @location(2) @interpolate(flat) material: u32,
  @location(3) @interpolate(flat) placement: u32,
}

@vertex
fn vertex(
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) material: u32,
  @builtin(instance_index) placement: u32,
) -> Surface {
  let matrix = placementMatrices[placement];
  let x = matrix[0].xyz;
  let y = matrix[1].xyz;
  let z = matrix[2].xyz;
  let fromEye = mat3x3f(x, y, z) * position + (matrix[3].xyz - view.eye);
  // The inverse transpose, which keeps normals square to an unevenly scaled or mirrored surface.
  let turned = mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * normal / dot(x, cross(y, z));
  return Surface(view.toClip * vec4f(fromEye, 1.0), fromEye, normalize(turned), material, placement);
}

fn nitsOf(surface: Surface) -> vec3f {
  let position = view.eye + surface.fromEye;
  return shade(palette[surface.material], position, normalize(surface.normal), normalize(-surface.fromEye));
}

// Steps of the golden angle keep any few hues far apart.
fn colorOfId(id: u32) -> vec3f {
  let hue = fract(f32(id) * 0.381966 + vec3f(0.0, 0.666667, 0.333333));
  return mix(vec3f(0.15), vec3f(0.95 - 0.15 * f32(id % 3u)), saturate(abs(hue * 6.0 - 3.0) - 1.0));
}

@fragment
fn picture(surface: Surface) -> @location(0) vec4f {
  if view.debugView == DEBUG_OFF {
    return display(nitsOf(surface), surface.clip.xy);
  }
  if view.debugView == DEBUG_DEPTH {
    let range = log(view.depthRange);
    let far = saturate((log(length(surface.fromEye)) - range.x) / (range.y - range.x));
    return vec4f(vec3f(mix(1.0, 0.1, far)), 1.0);
  }
  if view.debugView == DEBUG_NORMAL {
    return vec4f(normalize(surface.normal) * 0.5 + 0.5, 1.0);
  }
  return vec4f(colorOfId(palette[surface.material].id), 1.0);
}

@fragment
fn probe(surface: Surface) -> @location(0) vec4u {
  return probed(placementIds[surface.placement], length(surface.fromEye), nitsOf(surface));
}
