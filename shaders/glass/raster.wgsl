// Draws both sides of all glass. Every face that counts adds to its pixel's sums, whatever the depth
// test then says, and the nearest is left in the visibility record.
import package::generated::host::NONE;
import package::glass::around::isAroundEye;
import package::glass::optics::{axesAcross, fresnel, glasses, innerCosine};
import package::glass::sums::{addFace, Crossing};
import package::meshes::page::{MIRRORED, TWO_SIDED};
import package::motion::fading::isFadedOut;
import package::motion::mount::{mountOf, normalOn};
import package::raster::corner::cornerAt;
import package::scene::scene::{nodes, turnedNormal};
import package::surface::record::surfaceAt;
import package::view::view::{Ray, rayThrough, startOf, view};

struct Varying {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat, either) record: u32,
  @location(1) @interpolate(flat, either) glass: u32,
  @location(2) @interpolate(flat, either) isSheet: u32,
  @location(3) position: vec3f,
  @location(4) normal: vec3f,
  @location(5) @interpolate(flat, either) isAround: u32,
}

// As a share of the distance.
const RESTING = 1e-3;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varying {
  let corner = cornerAt(index);
  let cluster = corner.cluster;
  let mount = mountOf(cluster, view.eye, view.eyeRest);
  let turned = turnedNormal(mount.frame, normalOn(mount, corner.row));
  let normal = select(turned, -turned, (cluster.tags & MIRRORED) != 0u);
  let isAround = u32(isAroundEye(cluster.slot, view.eye, view.eyeRest, 1.0));
  return Varying(corner.clip, corner.record, nodes[cluster.node].glass, cluster.tags & TWO_SIDED, corner.position, normal, isAround);
}

// The distances between which glass counts: up to what is opaque, and on this side of the section and beyond any opening.
fn spanOf(pixel: vec2u, ray: Ray) -> vec2f {
  let opaque = surfaceAt(pixel);
  let end = select(opaque.distance, 1e30, opaque.slot == NONE);
  let inward = dot(view.section.xyz, ray.direction);
  let start = select(-1e30, min(startOf(ray, 1e30), end), any(view.clip.xyz != vec3f()));
  if inward == 0.0 {
    return vec2f(start, end);
  }
  let toCut = (view.section.w - dot(view.section.xyz, ray.start)) / inward;
  let cut = clamp(toCut, start, end);
  return select(vec2f(start, cut), vec2f(cut, end), inward < 0.0);
}

@fragment
fn fragment(in: Varying, @builtin(front_facing) isEntry: bool) -> @location(0) u32 {
  let pixel = vec2u(in.clip.xy);
  let ray = rayThrough(pixel);
  let glass = glasses[in.glass];
  let span = spanOf(pixel, ray);
  let distance = dot(in.position - ray.start, ray.direction);
  let counted = clamp(distance, span.x, span.y);
  // A ray does not leave by a face that rests on something, or rounding would decide whether it did.
  let isResting = !isEntry && in.isSheet == 0u && distance > span.y - RESTING * (abs(span.y) + view.parallel);
  let isReached = f32(counted == distance && !isResting);
  // Measured from the span's end, a face that lies beyond it adds nothing.
  let origin = select(0.0, span.y, in.isAround == 0u && span.y < 1e30);

  let normal = normalize(in.normal);
  let cosine = min(abs(dot(normal, ray.direction)), 1.0);
  let reflected = -log(max(1.0 - fresnel(glass.ior, cosine), 1e-3)) * isReached;
  if (counted == origin && isReached == 0.0) || isFadedOut(in.record, pixel) {
    discard;
  } else if in.isSheet != 0u {
    addFace(pixel, Crossing(glass.absorption * glass.sheet * isReached, reflected, 0.0, vec2f()));
  } else {
    let way = select(1.0, -1.0, isEntry) * (counted - origin);
    let bend = (cosine - innerCosine(glass.ior, cosine)) * isReached * (normal * axesAcross(ray.direction));
    addFace(pixel, Crossing(glass.absorption * way, reflected, way, bend));
  }
  // The depth buffer knows nothing of screens and openings.
  let isBehindFace = distance > span.y && surfaceAt(pixel).face != 0u;
  if isBehindFace || max(dot(view.section, vec4f(in.position, -1.0)), dot(view.clip, vec4f(in.position, -1.0))) > 0.0 {
    discard;
  }
  return in.record;
}
