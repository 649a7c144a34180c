// What every pass knows of the picture being drawn. Positions are relative to the eye throughout.

struct View {
  // The eye is the sum of these. Subtracted in turn, they keep a far world steady.
  eye: vec3f,
  // From nits to the display, as guessed from the lights. The one in use is `exposure()`.
  exposure: f32,
  eyeRest: vec3f,
  debugView: u32,
  // The ray through the picture's point (x, y), each from -1 to 1, is forward + x·right + y·up.
  right: vec3f,
  // How many jittered samples of this picture came before. While it moves, it counts the frames.
  sample: u32,
  up: vec3f,
  // In metres, for each metre from the eye: the most that a level of detail may be off.
  errorPerMetre: f32,
  forward: vec3f,
  // The distance to what the camera orbits, which sets the grid's scale. Zero hides the grid.
  gridFocus: f32,
  // In pixels: as rendered for the passes of a sample, and as shown, with no jitter, for those after.
  // The targets may be larger.
  size: vec2f,
  jitter: vec2f,
  // The distances that the depth view shows as white and as black.
  depthRange: vec2f,
  // With parallel rays, the distance to the target, and the error that is allowed at any distance.
  parallel: f32,
  fixedError: f32,
  // All for which dot(section.xyz, position) > section.w is cut away.
  section: vec4f,
  // Likewise, in a view through an opening: all on this side of that.
  clip: vec4f,
  // Added to a point of the picture, which then lies off the axis.
  shift: vec2f,
}

@group(0) @binding(0) var<uniform> view: View;

fn isInView(pixel: vec2u) -> bool {
  return all(vec2f(pixel) < view.size);
}

// Parallel rays start beside the eye, and also see what is behind it, at negative distances.
struct Ray {
  start: vec3f,
  direction: vec3f,
}

// For a point of the picture, from -1 to 1 with y up.
fn asideAt(clipPlace: vec2f) -> vec3f {
  return (clipPlace.x + view.shift.x) * view.right + (clipPlace.y + view.shift.y) * view.up;
}

fn rayThrough(pixel: vec2u) -> Ray {
  let place = 2.0 * (vec2f(pixel) + 0.5 + view.jitter) / view.size - 1.0;
  let aside = asideAt(place * vec2f(1.0, -1.0));
  return Ray(view.parallel * aside, select(normalize(view.forward + aside), view.forward, view.parallel > 0.0));
}

// Where a ray's part in the picture begins: at the eye, far behind it, or at the opening that it looks through.
fn startOf(ray: Ray, farOff: f32) -> f32 {
  let inward = dot(view.clip.xyz, ray.direction);
  if inward < 0.0 {
    return min((view.clip.w - dot(view.clip.xyz, ray.start)) / inward, farOff);
  }
  return select(0.0, -farOff, view.parallel > 0.0);
}

// From a point towards the eye, for as far as nothing can lie in the way. That ends at an opening that it is seen through.
fn wayBackFrom(point: vec3f, toEye: vec3f) -> vec3f {
  let outward = dot(view.clip.xyz, toEye);
  let toOpening = max(view.clip.w - dot(view.clip.xyz, point), 0.0) / max(outward, 1e-9);
  return toEye * select(length(point), min(length(point), toOpening), outward > 0.0);
}

fn pointOn(ray: Ray, distance: f32) -> vec3f {
  return ray.start + distance * ray.direction;
}
