// The screens, openings or decals of one picture. Each is a rectangle that rays meet exactly, with no raster.
import package::generated::host::FACES;
import package::view::view::{Ray, view};

struct Face {
  // To its own frame: from -1 to 1 across and up, and metres in front.
  toOwn: mat4x4f,
  // Of an opening: to the clip space of the view through it, as that was last drawn.
  toPicture: mat4x4f,
  // As shares of this picture: the left, top, right and bottom of where it may be.
  bounds: vec4f,
  // Of a screen or a decal: the scale and the offset from its own frame to its picture.
  fitting: vec4f,
  // A screen's nits for white, an opening's share of the light, or a decal's colour.
  tint: vec3f,
  kind: u32,
  // In nits, beside the picture. Where a blank opening has it, it is an albedo.
  ground: vec3f,
  // As `Surface.face`.
  mark: u32,
  // In its own frame: if this much of it is in sight, its picture is kept up to date.
  reach: vec2f,
  // Among its world's.
  number: u32,
  tier: u32,
  opacity: f32,
  // In metres: a decal's.
  depth: f32,
  // Of a screen: its place among those of all screens. An opening's is NONE.
  picture: u32,
}

// Which face a dispatch is for. In `find.wgsl`, how many there are, and in `screen.wgsl`, which batch of pictures.
struct FaceTurn {
  index: u32,
}

@group(0) @binding(300) var<uniform> faces: array<Face, FACES>;
@group(0) @binding(301) var<uniform> faceTurn: FaceTurn;

// A face's dispatch covers only its bounds.
fn pixelOf(thread: vec2u) -> vec2u {
  return vec2u(faces[faceTurn.index].bounds.xy * view.size) + thread;
}

fn frontOf(toOwn: mat4x4f) -> vec3f {
  return vec3f(toOwn[0].z, toOwn[1].z, toOwn[2].z);
}

// Where a ray meets a face's plane, and then the distance along the ray.
fn meetingWith(toOwn: mat4x4f, ray: Ray) -> vec3f {
  let start = (toOwn * vec4f(ray.start, 1.0)).xyz;
  let way = (toOwn * vec4f(ray.direction, 0.0)).xyz;
  let distance = start.z / max(-way.z, 1e-9);
  return vec3f(start.xy + distance * way.xy, distance);
}
