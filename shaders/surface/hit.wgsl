// Where a pixel's ray meets the triangle that was drawn there.
import package::motion::mount::{Mount, positionOn};
import package::view::view::Ray;

struct Hit {
  // Of its three corners.
  weights: vec3f,
  distance: f32,
  // Square to it, and as long as twice its area.
  face: vec3f,
}

fn hitOn(mount: Mount, rows: vec3u, line: Ray) -> Hit {
  let ray = line.direction;
  let frame = mount.frame;
  let first = positionOn(mount, rows.x);
  let corner = frame.axes * first + frame.offset - line.start;
  let u = frame.axes * (positionOn(mount, rows.y) - first);
  let v = frame.axes * (positionOn(mount, rows.z) - first);
  let face = cross(u, v);
  let across = cross(ray, corner);
  let facing = dot(face, ray);
  let hit = select(vec2f(1.0 / 3.0), vec2f(dot(v, across), -dot(u, across)) / -facing, facing != 0.0);

  // The rasterizer snaps corners, so the ray may pass just outside a sliver, and meet its plane far away.
  let exact = vec3f(1.0 - hit.x - hit.y, hit);
  let weights = saturate(exact) / dot(saturate(exact), vec3f(1.0));
  let isInside = all(exact >= vec3f(0.0)) && facing != 0.0;
  let distance = select(dot(corner + weights.y * u + weights.z * v, ray), dot(face, corner) / facing, isInside);
  return Hit(weights, distance, face);
}
