// Tests boxes against a depth pyramid: in the first phase the last picture's, in the second this one's.
import package::cull::viewpoint::{Box, clipAxes};

struct Phase {
  // As the pyramid was drawn, but from positions relative to the present origin.
  pyramidToClip: mat4x4f,
  // In pixels. Zero where there is no pyramid to test against.
  pyramidView: vec2f,
  index: u32,
}

@group(0) @binding(2) var<uniform> phase: Phase;
// A texel of level n holds the farthest depth of a square of 2ⁿ⁺¹ pixels.
@group(0) @binding(3) var pyramid: texture_2d<f32>;

// Far above the rounding of a rasterized depth, and above the bias that parts coincident faces.
const DEPTH_MARGIN = 1.001;

fn isOccluded(box: Box) -> bool {
  if phase.pyramidView.x == 0.0 {
    return false;
  }
  let centre = phase.pyramidToClip * vec4f(box.centre, 1.0);
  let axes = clipAxes(phase.pyramidToClip, box);
  var least = vec2f(1e30);
  var greatest = vec3f(-1e30);
  for (var corner = 0u; corner < 8u; corner++) {
    let signs = vec3f((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) * 2.0 - 1.0;
    let clip = centre + axes * signs;
    if clip.w <= clip.z {
      return false;
    }
    let place = vec3f((vec2f(0.5, -0.5) * clip.xy / clip.w + 0.5) * phase.pyramidView, clip.z / clip.w);
    least = min(least, place.xy);
    greatest = max(greatest, place);
  }
  let last = phase.pyramidView - 1.0;
  let first = vec2u(clamp(least - 0.25, vec2f(0.0), last)) >> vec2u(1u);
  let end = vec2u(clamp(greatest.xy + 0.25, vec2f(0.0), last)) >> vec2u(1u);
  // The finest level at which the box spans at most five texels each way.
  let span = max(end.x - first.x, end.y - first.y);
  let level = min(max(firstLeadingBit(span | 1u), 1u) - 1u, textureNumLevels(pyramid) - 1u);
  for (var y = first.y >> level; y <= end.y >> level; y++) {
    for (var x = first.x >> level; x <= end.x >> level; x++) {
      if textureLoad(pyramid, vec2u(x, y), level).x <= greatest.z * DEPTH_MARGIN {
        return false;
      }
    }
  }
  return true;
}
