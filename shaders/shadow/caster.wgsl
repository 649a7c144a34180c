import package::surface::creation::placementMatrices;

@group(0) @binding(0) var<uniform> toClip: mat4x4f;

@vertex
fn vertex(@location(0) position: vec3f, @builtin(instance_index) placement: u32) -> @builtin(position) vec4f {
  return toClip * (placementMatrices[placement] * vec4f(position, 1.0));
}
