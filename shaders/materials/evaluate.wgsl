// The look of each pixel whose material has images, a pattern or a shader.
import package::generated::host::{NONE, TILE};
import package::lighting::recolor::recolored;
import package::materials::look::{isInBatch, lookOf, materialBatch};
import package::materials::spot::{copyOf, spotOf};
import package::materials::packing::packLook;
import package::motion::traces::{Trace, traceAt};
import package::scene::scene::{frameOf, poseRowOf, records};
import package::surface::record::surfaceAt;
import package::view::view::{isInView, pointOn, Ray, rayThrough, view};

struct Footprint {
  // The side of what is filtered over, in rendered pixels.
  pixels: f32,
}

@group(0) @binding(199) var<uniform> footprint: Footprint;
@group(0) @binding(200) var looksOut: texture_storage_2d<rgba32uint, write>;

// The cosine below which a surface counts as seen edge on.
const EDGE_ON = 0.002;

// How the point on a surface moves when the ray's place in the picture does, by `aside`.
fn stepOn(normal: vec3f, ray: Ray, distance: f32, aside: vec3f) -> vec3f {
  let sideways = aside * select(distance * dot(ray.direction, view.forward), view.parallel, view.parallel > 0.0);
  return sideways + ray.direction * (dot(sideways, normal) / max(abs(dot(ray.direction, normal)), EDGE_ON));
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let surface = surfaceAt(pixel.xy);
  if surface.slot == NONE || surface.isCut {
    return;
  }
  if !isInBatch(surface.material) {
    if materialBatch.number == 0u {
      textureStore(looksOut, pixel.xy, vec4u());
    }
    return;
  }

  var frame = frameOf(surface.slot, view.eye, view.eyeRest);
  let isPosed = poseRowOf(surface.slot) != 0u;
  var trace = Trace();
  if isPosed {
    trace = traceAt(pixel.xy);
    frame.axes *= trace.axes;
  }
  // Scaled to about 1, so that the determinant stays within float32.
  let size = pow(length(frame.axes[0]) * length(frame.axes[1]) * length(frame.axes[2]), 1.0 / 3.0);
  let axes = frame.axes * (1.0 / size);
  let normalsOut = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * (1.0 / determinant(axes));
  let inward = transpose(normalsOut) * (1.0 / size);

  let ray = rayThrough(pixel.xy);
  let reach = 2.0 * footprint.pixels / view.size;
  var spot = spotOf(
    select(inward * (pointOn(ray, surface.distance) - frame.offset), trace.rest, isPosed),
    normalize(surface.normal * axes),
    inward * stepOn(surface.normal, ray, surface.distance, reach.x * view.right),
    inward * stepOn(surface.normal, ray, surface.distance, -reach.y * view.up),
  );
  spot.copy = copyOf(records[surface.slot].objectId);

  let recolor = recolored(surface.slot, vec3f(-1.0));
  var look = lookOf(surface.material, spot, select(vec4f(), vec4f(recolor, 1.0), recolor.r >= 0.0));
  look.normal = normalize(normalsOut * look.normal);
  textureStore(looksOut, pixel.xy, packLook(look));
}
