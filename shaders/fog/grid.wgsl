// Lights the height fog in a grid that fills the view. Each cell holds three means over the fog from
// the ray's start to its far side: the lamps' nits, the share of the suns' that is in shadow, and in the texture's second
// half the share of the sky's that arrives. Means vary slowly, so the exact opacity of each pixel keeps the edges sharp.
//
// Through an opening, a ray starts there. The way to it may lie out of doors, behind the wall that a mirror hangs on.
import package::fog::haze::{gridDistanceAt, haze, hazeDepthTo, opacityOf};
import package::fog::lighting::{lampsScattered, Stretch, sunsScattered};
import package::fog::shelter::skylitShareAt;
import package::generated::host::TILE;
import package::indirect::probes::HAS_INDIRECT;
import package::maths::maths::luminanceOf;
import package::shadow::shadowing::shadowingOfPoint;
import package::sky::footprint::sightThrough;
import package::sky::scattering::phasesAt;
import package::view::view::{pointOn, Ray, startOf, view};

// The probes are asked once in so many slices.
const SHELTERED_TOGETHER = 6u;

// Times an opening's distance: the slices before it all hold the fog from there to here.
const JUST_BEYOND = 1.002;

@group(0) @binding(182) var fogGridOut: texture_storage_3d<rgba16float, write>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) column: vec3u) {
  let size = textureDimensions(fogGridOut) / vec3u(1u, 1u, 2u);
  if any(column.xy >= size.xy) {
    return;
  }
  let ray = Ray(vec3f(), normalize(sightThrough((vec2f(column.xy) + 0.5 + view.jitter) / vec2f(size.xy) * view.size)));
  let phases = phasesAt(column.xy, view.sample);
  let blurPerMetre = length(view.up) / f32(size.y);
  let sunlit = max(luminanceOf(sunsScattered(ray.direction, haze.forwardness, vec2f(1.0))), 1e-30);
  var sum = vec4f();
  var skylit = vec3f(1.0);
  var skylitSum = vec3f();
  var total = 0.0;
  let start = max(startOf(ray, haze.reach), 0.0);
  let before = hazeDepthTo(ray, start);
  var near = start;
  var depth = 0.0;
  var stretches = 0u;
  for (var slice = 0u; slice < size.z; slice++) {
    let far = max(gridDistanceAt(f32(slice + 1u) / f32(size.z)), JUST_BEYOND * start);
    let deeper = max(hazeDepthTo(ray, far) - before, depth);
    let point = pointOn(ray, mix(near, far, phases.x));
    let stretch = Stretch(vec2f(near, far), point, shadowingOfPoint(point, vec3f()));
    let lamps = lampsScattered(ray, stretch, haze.forwardness, blurPerMetre * far, phases.y);
    let shadowed = 1.0 - luminanceOf(sunsScattered(ray.direction, haze.forwardness, stretch.shadowing)) / sunlit;
    if HAS_INDIRECT && far > near && stretches % SHELTERED_TOGETHER == 0u {
      let side = select(-ray.direction, -view.clip.xyz, stretches == 0u && start > 0.0);
      skylit = skylitShareAt(pointOn(ray, near), -ray.direction, side);
    }
    stretches += u32(far > near);
    let weight = exp(-depth) * opacityOf(deeper - depth);
    sum += weight * vec4f(lamps / haze.unit, shadowed);
    skylitSum += weight * skylit;
    total += weight;
    textureStore(fogGridOut, vec3u(column.xy, slice), min(sum / max(total, 1e-30), vec4f(65000.0)));
    if HAS_INDIRECT {
      textureStore(fogGridOut, vec3u(column.xy, size.z + slice), vec4f(select(skylit, skylitSum / total, total > 1e-30), 0.0));
    }
    near = far;
    depth = deeper;
  }
}
