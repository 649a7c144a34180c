// The surface that a ray has met.
import package::materials::material::Material;
import package::meshes::normals::unpackNormal;
import package::trace::sources::meanMaterial;
import package::trace::walk::{inwardOf, Line, Met, tracing, trees, vertexOf};

struct Struck {
  position: vec3f,
  // Both on the ray's side: the triangle's own, and the one that it is shaded with.
  face: vec3f,
  normal: vec3f,
  material: Material,
  // In metres: how far from it the next ray should start.
  margin: f32,
}

fn materialOf(met: Met) -> Material {
  let entry = trees[met.piece].y + trees[met.triangle].w;
  var material = meanMaterial(trees[entry / 4u][entry % 4u]);
  let recolor = unpack4x8unorm(trees[met.placed + 3u].z);
  material.color = mix(material.color, recolor.rgb * recolor.rgb, recolor.a);
  return material;
}

// In its own metres: the most that a creation's traced triangles lie from those of level 0.
fn toleranceOf(creation: u32) -> f32 {
  return bitcast<f32>(trees[tracing.creations + creation].z);
}

fn struckBy(line: Line, met: Met) -> Struck {
  let piece = trees[met.piece];
  let corners = trees[met.triangle];
  let a = vertexOf(piece, corners.x);
  let b = vertexOf(piece, corners.y);
  let c = vertexOf(piece, corners.z);
  let inward = inwardOf(met.placed);
  let scale = 1.0 / length(inward[0]);
  let first = bitcast<vec3f>(a.xyz);
  let square = cross(bitcast<vec3f>(b.xyz) - first, bitcast<vec3f>(c.xyz) - first);
  let outward = normalize(inward * (square * (scale / dot(abs(square), vec3f(1.0)))));
  let own = (1.0 - met.weights.x - met.weights.y) * unpackNormal(a.w) + met.weights.x * unpackNormal(b.w) + met.weights.y * unpackNormal(c.w);
  let side = select(1.0, -1.0, dot(outward, line.direction) > 0.0);
  let shaded = side * normalize(inward * own * scale + 1e-3 * outward);
  let position = line.start + met.distance * line.direction;
  let margin = scale * (toleranceOf(trees[met.placed + 3u].x) + 1e-6 * length(first)) + 2e-6 * length(position);
  return Struck(position, side * outward, select(side * outward, shaded, dot(shaded, line.direction) < 0.0), materialOf(met), margin);
}
