// One decal's letters, on the surfaces that lie within its depth and face the same way.
import package::faces::face::{faces, faceTurn, frontOf, pixelOf};
import package::faces::picture::{footprintOf, lettersIn, seenIn};
import package::generated::host::{NONE, TILE};
import package::surface::record::surfaceAt;
import package::view::view::{isInView, pointOn, rayThrough};

@group(0) @binding(305) var picture: texture_2d<f32>;
@group(0) @binding(308) var printOut: texture_storage_2d<rgba16float, write>;

// In the decal's frame: where a pixel's ray meets the tangent plane at a point.
fn besideOn(pixel: vec2u, point: vec3f, normal: vec3f) -> vec2f {
  let ray = rayThrough(pixel);
  let distance = dot(ray.start - point, normal) / max(-dot(ray.direction, normal), 1e-4);
  return (faces[faceTurn.index].toOwn * vec4f(pointOn(ray, distance), 1.0)).xy;
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = pixelOf(thread.xy);
  let surface = surfaceAt(pixel);
  if !isInView(pixel) || surface.slot == NONE || surface.isCut {
    return;
  }
  let face = faces[faceTurn.index];
  let point = pointOn(rayThrough(pixel), surface.distance);
  let own = (face.toOwn * vec4f(point, 1.0)).xyz;
  if any(abs(own) > vec3f(1.0, 1.0, face.depth)) {
    return;
  }
  let right = besideOn(pixel + vec2u(1u, 0u), point, surface.normal);
  let below = besideOn(pixel + vec2u(0u, 1u), point, surface.normal);
  let squarely = smoothstep(0.15, 0.35, dot(frontOf(face.toOwn), surface.normal));
  let footprint = footprintOf(face.fitting, own.xy, right, below);
  let cover = face.opacity * squarely * lettersIn(seenIn(picture, footprint, 1u));
  if cover > 0.0 {
    textureStore(printOut, pixel, vec4f(face.tint, cover));
  }
}
