// The light around a point that does not come straight from a sun or a lamp. Without probes, it is the open sky's.
import package::generated::host::LAMP_CHANNELS;
import package::indirect::gather::gather;
import package::indirect::probes::HAS_INDIRECT;
import package::indirect::votes::Asking;
import package::lighting::brdf::widthOf;
import package::lighting::lights::lights;
import package::lighting::site::{mirroredAt, Site};
import package::shadow::shadowing::{hasShadowMap, unshadowedShare};
import package::sky::sky::{skyDiffused, skyReflected};

struct Ambient {
  // The nits of a white matt surface, and of a white lobe.
  matt: vec3f,
  mirrored: vec3f,
  // How much of it is the open sky's, for want of probes.
  unmeasured: f32,
  hiddenLamps: mat4x4f,
}

fn ambientAt(site: Site, roughness: f32) -> Ambient {
  let mirrored = mirroredAt(site, widthOf(roughness));
  let open = Ambient(skyDiffused(site.normal), skyReflected(mirrored, roughness), 1.0, mat4x4f());
  if !HAS_INDIRECT {
    return open;
  }
  let near = gather(Asking(site.position, site.bare, site.normal, mirrored, site.eye * length(site.position), true));
  // The sky keeps its detail, and the widest lobes are as the matt light.
  let glossy = mix(near.glossy.rgb + near.glossy.a * open.mirrored, near.matt, smoothstep(0.5, 1.0, roughness));
  return Ambient(near.matt + near.unmeasured * open.matt, glossy + near.unmeasured * open.mirrored, near.unmeasured, near.hiddenLamps);
}

// How much of a light, by its place in `lights`, gets past all that is in its way.
fn unhiddenShare(site: Site, ambient: Ambient, light: u32) -> f32 {
  let channel = lights[light].channel;
  if HAS_INDIRECT && channel < LAMP_CHANNELS && !hasShadowMap(light) {
    return smoothstep(0.0, 1.0, 1.001 * (1.0 - ambient.hiddenLamps[channel / 4u][channel % 4u]) - 0.001);
  }
  return unshadowedShare(site.shadowing, light);
}
