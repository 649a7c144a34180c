// Draws a still's visibility record again. The lists are in no fixed order, so where two triangles have
// exactly one depth, either may have won. Here each is ranked by how near it is to the depth that was
// drawn, and then by a number of its own, which is the same in every run.
import package::cull::viewpoint::{beyondPlanes, viewpoint};
import package::meshes::page::positionAt;
import package::motion::fading::isFadedOut;
import package::raster::corner::{biasedDepth, cornerAt};
import package::scene::scene::records;

struct Varying {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat, either) record: u32,
  @location(1) @interpolate(flat, either) lot: u32,
  @location(2) beyond: vec2f,
}

struct Written {
  @location(0) record: u32,
  @builtin(frag_depth) rank: f32,
}

// In a float's least steps, either way. Two pipelines need not round a depth alike.
const SLACK = 127;

@group(0) @binding(32) var drawnDepth: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varying {
  let corner = cornerAt(index);
  let facts = vec4u(bitcast<vec3u>(positionAt(corner.row)), 64u * records[corner.cluster.slot].objectId + corner.record % 64u);
  let lot = dot(facts, vec4u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du, 0x27d4eb2fu)) >> 16u;
  return Varying(corner.clip, corner.record, lot, beyondPlanes(corner.position));
}

@fragment
fn fragment(in: Varying, @builtin(front_facing) isFront: bool) -> Written {
  let drawn = textureLoad(drawnDepth, vec2u(in.clip.xy), 0).x;
  let isCut = any(viewpoint.section.xyz != vec3f());
  let nearer = bitcast<i32>(biasedDepth(in.clip.z, isFront)) - bitcast<i32>(drawn);
  if any(in.beyond > vec2f()) || !(isFront || isCut) || drawn == 0.0 || isFadedOut(in.record, vec2u(in.clip.xy)) {
    discard;
  }
  let steps = u32(clamp(nearer, -SLACK, SLACK) + SLACK + 1);
  return Written(in.record, f32((steps << 16u) | in.lot) / 16777216.0);
}
