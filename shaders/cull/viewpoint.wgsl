// What the scene is culled for and drawn from: the camera, or a light.
import package::scene::scene::Frame;

struct Viewpoint {
  // From a position relative to the origin. Depth is reversed: 1 is nearest.
  toClip: mat4x4f,
  origin: vec3f,
  // A level's error may be `fixedError + errorPerMetre · distance`, in metres.
  errorPerMetre: f32,
  originRest: vec3f,
  fixedError: f32,
  // In pixels: the target, and the most that the rasterizer moves a corner.
  size: vec2f,
  snap: f32,
  culls: u32,
  // NONE chooses by error.
  level: u32,
  // Whether placements keep the eye for which their levels were chosen, and whether that still holds.
  holdsEyes: u32,
  trustsEyes: u32,
  // For a lamp, the radius within which nothing casts a shadow.
  bulb: f32,
  // As in `View`. Zeros for none.
  section: vec4f,
  clip: vec4f,
}

@group(0) @binding(1) var<uniform> viewpoint: Viewpoint;

// Each is positive where the section, or the opening that is looked through, leaves a position out.
fn beyondPlanes(position: vec3f) -> vec2f {
  return vec4f(position, -1.0) * mat2x4f(viewpoint.section, viewpoint.clip);
}

// By its centre and half its sides.
struct Box {
  centre: vec3f,
  axes: mat3x3f,
}

// A little larger, so that rounding never makes a test hide what is there.
fn boxOf(frame: Frame, least: vec3f, greatest: vec3f) -> Box {
  let reach = max(abs(least), abs(greatest));
  let half = 0.5 * (greatest - least) + 1e-5 * max(reach.x, max(reach.y, reach.z));
  let axes = mat3x3f(frame.axes[0] * half.x, frame.axes[1] * half.y, frame.axes[2] * half.z);
  return Box(frame.axes * (0.5 * (least + greatest)) + frame.offset, axes);
}

fn clipAxes(toClip: mat4x4f, box: Box) -> mat3x4f {
  return mat3x4f(toClip[0], toClip[1], toClip[2]) * box.axes;
}

fn isOutside(box: Box) -> bool {
  let centre = viewpoint.toClip * vec4f(box.centre, 1.0);
  let axes = transpose(clipAxes(viewpoint.toClip, box));
  // The four sides, a pixel wider than the picture.
  let wide = 1.0 + 2.0 / viewpoint.size;
  let gaps = vec4f(centre.xy, -centre.xy) - centre.w * wide.xyxy;
  let one = vec3f(1.0);
  let reaches = vec4f(
    dot(abs(axes[0] - wide.x * axes[3]), one),
    dot(abs(axes[1] - wide.y * axes[3]), one),
    dot(abs(axes[0] + wide.x * axes[3]), one),
    dot(abs(axes[1] + wide.y * axes[3]), one),
  );
  // A light's depths end at the last of what it may shadow.
  let isBeyond = centre.z + dot(abs(axes[2]), one) < 0.0;
  let isClipped = dot(viewpoint.clip, vec4f(box.centre, -1.0)) > dot(abs(viewpoint.clip.xyz * box.axes), one);
  return any(gaps > reaches) || isBeyond || isClipped || centre.w + dot(abs(axes[3]), one) < 0.0;
}
