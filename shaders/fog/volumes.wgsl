// Bounded fog. In its own frame, a volume is the ball or the cube that reaches from -1 to 1.
import package::fog::lighting::{lampsScattered, skyScattered, Stretch, sunsScattered};
import package::generated::host::FOG_VOLUMES;
import package::lighting::clusters::clustering;
import package::lighting::lights::lights;
import package::shadow::shadowing::shadowingOfPoint;
import package::sky::billows::{billowAt, firstOctaveOf, nextOctaveOf};
import package::view::view::{pointOn, Ray};

override HAS_FOG_VOLUMES = false;
// Samples of the density in each stretch.
override FOG_STEPS = 4u;

struct FogVolume {
  toOwn: mat4x4f,
  color: vec3f,
  // Per metre. Zero ends the list.
  density: f32,
  emission: vec3f,
  forwardness: f32,
  // From its own frame to `billowAt`'s.
  noiseScale: vec3f,
  noise: f32,
  noiseOrigin: vec3f,
  softness: f32,
  isBox: u32,
}

@group(0) @binding(183) var<uniform> fogVolumes: array<FogVolume, FOG_VOLUMES>;

// Its direction is not a unit vector, so that distances along it stay metres.
fn ownRayOf(volume: FogVolume, ray: Ray) -> Ray {
  return Ray((volume.toOwn * vec4f(ray.start, 1.0)).xyz, (volume.toOwn * vec4f(ray.direction, 0.0)).xyz);
}

// The distances at which a ray of its own frame enters and leaves. If it misses, the second is not the greater.
fn chordOf(volume: FogVolume, own: Ray) -> vec2f {
  if volume.isBox == 1u {
    let rate = 1.0 / select(own.direction, vec3f(1e-20), abs(own.direction) < vec3f(1e-20));
    let first = -own.start * rate - abs(rate);
    let last = -own.start * rate + abs(rate);
    return vec2f(max(first.x, max(first.y, first.z)), min(last.x, min(last.y, last.z)));
  }
  let rate = 1.0 / dot(own.direction, own.direction);
  let middle = -dot(own.start, own.direction) * rate;
  let nearest = pointOn(own, middle);
  return middle + vec2f(-1.0, 1.0) * sqrt(max(1.0 - dot(nearest, nearest), 0.0) * rate);
}

// Per metre, at a point of its own frame that lies within it.
fn densityOf(volume: FogVolume, own: vec3f) -> f32 {
  let inset = select(vec3f(1.0 - length(own), 1.0, 1.0), 1.0 - abs(own), volume.isBox == 1u);
  let fades = smoothstep(vec3f(), vec3f(1.0), (inset - volume.softness) / max(volume.softness, 1e-6) + 1.0);
  let body = select(fades.x * fades.y * fades.z, 1.0, volume.softness == 0.0);
  if volume.noise == 0.0 {
    return volume.density * body;
  }
  let coarse = firstOctaveOf(volume.noiseOrigin + volume.noiseScale * own);
  let fine = nextOctaveOf(coarse);
  let lumps = 0.8 * billowAt(coarse) + 0.5 * billowAt(fine) + 0.3 * billowAt(nextOctaveOf(fine));
  // Only the strongest wisps reach the edge, which hides the volume's shape.
  return volume.density * mix(body, sqrt(body) * smoothstep(0.0, 1.8, lumps + 0.8 * body + 0.2), volume.noise);
}

// The share of the first sun's light that diffuses through the volume itself to a point.
fn sunlitShareOf(volume: FogVolume, point: vec3f, phase: f32) -> f32 {
  if clustering.suns == 0u {
    return 0.0;
  }
  let own = ownRayOf(volume, Ray(point, -lights[0].direction));
  let out = max(chordOf(volume, own).y, 0.0);
  let near = densityOf(volume, pointOn(own, 0.25 * out * phase));
  let far = densityOf(volume, pointOn(own, out * mix(0.25, 1.0, phase)));
  return 1.0 / (1.0 + 0.2 * out * mix(far, near, 0.25));
}

// The nits of a volume's fog over a stretch within it, times its optical depth; and that depth.
// Light is dearer than density, so it is found for one step, chosen by how much of it the eye sees.
fn volumeOver(volume: FogVolume, ray: Ray, ends: vec2f, phases: vec2f, skylit: vec3f) -> vec4f {
  let own = ownRayOf(volume, ray);
  let step = (ends.y - ends.x) / f32(FOG_STEPS);
  var depth = 0.0;
  var chosen = ends.x;
  var lot = phases.y;
  for (var i = 0u; i < FOG_STEPS; i++) {
    let start = ends.x + step * f32(i);
    let before = 1.0 - exp(-depth);
    depth += step * densityOf(volume, pointOn(own, start + step * phases.x));
    let kept = before / max(1.0 - exp(-depth), 1e-20);
    if lot >= kept {
      chosen = start;
    }
    lot = min(select(lot / kept, (lot - kept) / (1.0 - kept), lot >= kept), 0.999);
  }
  if depth <= 0.0 {
    return vec4f();
  }
  let point = pointOn(ray, chosen + step * phases.x);
  let stretch = Stretch(vec2f(chosen, chosen + step), point, shadowingOfPoint(point, vec3f()));
  let light = skylit * skyScattered(ray.direction)
    + sunsScattered(ray.direction, volume.forwardness, stretch.shadowing) * sunlitShareOf(volume, point, lot)
    + lampsScattered(ray, stretch, volume.forwardness, 0.0, phases.x);
  return depth * vec4f(volume.color * light + volume.emission, 1.0);
}
