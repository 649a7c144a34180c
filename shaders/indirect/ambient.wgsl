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
import package::view::view::wayBackFrom;

// Of what ambient occlusion finds, the share that does not darken bounced light: the probes have seen most
// of it too, and it is about as bright as the surfaces that it hides.
const KNOWN = 0.6;

struct Ambient {
  // The nits of a white matt surface, and of a white lobe.
  matt: vec3f,
  mirrored: vec3f,
  // How much of it is the open sky's, for want of probes.
  unmeasured: f32,
  // The share of both that gets past what is too small or too near for the probes.
  openness: f32,
  hiddenLamps: mat4x4f,
}

fn ambientAt(site: Site, roughness: f32) -> Ambient {
  let mirrored = mirroredAt(site, widthOf(roughness));
  let open = Ambient(skyDiffused(site.normal), skyReflected(mirrored, roughness), 1.0, site.openness, mat4x4f());
  if !HAS_INDIRECT {
    return open;
  }
  let near = gather(Asking(site.position, site.bare, site.normal, mirrored, wayBackFrom(site.position, site.eye), true));
  // The sky keeps its detail, and the widest lobes are as the matt light.
  let glossy = mix(near.glossy.rgb + near.glossy.a * open.mirrored, near.matt.rgb, smoothstep(0.5, 1.0, roughness));
  let openness = mix(site.openness, 1.0, KNOWN * saturate(1.0 - near.matt.a - near.unmeasured));
  return Ambient(near.matt.rgb + near.unmeasured * open.matt, glossy + near.unmeasured * open.mirrored, near.unmeasured, openness, near.hiddenLamps);
}

// How much of a light, by its place in `lights`, gets past all that is in its way.
fn unhiddenShare(site: Site, ambient: Ambient, light: u32) -> f32 {
  let channel = lights[light].channel;
  if HAS_INDIRECT && channel < LAMP_CHANNELS && !hasShadowMap(light) {
    return smoothstep(0.0, 1.0, 1.001 * (1.0 - ambient.hiddenLamps[channel / 4u][channel % 4u]) - 0.001);
  }
  return unshadowedShare(site.shadowing, light);
}
