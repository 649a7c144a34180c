import package::view::view::view;

struct Shadow {
  // From a position relative to the eye.
  toClip: mat4x4f,
  // The side of one of the map's texels, in metres. Zero where the world has no sun.
  texel: f32,
}

@group(0) @binding(60) var<uniform> shadow: Shadow;
@group(0) @binding(61) var shadowMap: texture_depth_2d;
@group(0) @binding(62) var shadowSampler: sampler_comparison;

// The share of the first sun that reaches a point. Beyond the map, all of it.
fn sunlightAt(position: vec3f, normal: vec3f) -> f32 {
  let depthAxis = transpose(shadow.toClip)[2].xyz;
  let toLight = dot(normal, depthAxis) / max(length(depthAxis), 1e-12);
  // Lifted clear of the filter's footprint, which is steeper on the surface the lower the light,
  // and of the gap between the view's level of detail and the map's, and of a few steps of its depth.
  let lift = shadow.texel * (0.75 + 3.0 * sqrt(saturate(1.0 - toLight * toLight)))
    + 0.75 * (view.fixedError + view.errorPerMetre * length(position))
    + 3e-7 / max(length(depthAxis), 1e-12);
  let clip = shadow.toClip * vec4f(position + normal * lift, 1.0);
  if shadow.texel == 0.0 || any(abs(clip.xy) > vec2f(1.0)) {
    return 1.0;
  }
  let centre = clip.xy * vec2f(0.5, -0.5) + 0.5;
  let texel = 1.0 / vec2f(textureDimensions(shadowMap));
  var lit = 0.0;
  for (var tap = 0u; tap < 9u; tap++) {
    let offset = vec2f(f32(tap % 3u), f32(tap / 3u)) - 1.0;
    lit += textureSampleCompareLevel(shadowMap, shadowSampler, centre + offset * texel, saturate(clip.z));
  }
  return lit / 9.0;
}
