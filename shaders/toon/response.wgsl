// Cel shading: how a surface answers each light. It bands the light before the material's colour
// is applied, so textures keep their detail, and the sky and emission never pass through it.
import package::ao::occlusion::diffuseOpenness;
import package::generated::host::DEBUG_INDIRECT;
import package::indirect::ambient::{ambientAt, unhiddenShare};
import package::lighting::lights::{Arrival, arrivalOf, lights, lightsReaching, nextLight};
import package::lighting::site::{cosineAt, Site};
import package::materials::material::Material;
import package::maths::maths::{luminanceOf, PI};
import package::nits::nits::Lit;
import package::sky::sky::skyDiffused;
import package::toon::style::toon;
import package::view::view::view;

override HAS_TOON = false;

// Where in its band's span of cosines a tone lies.
const TONE = 0.75;
// Between the rings of a lamp's pool of light.
const STOPS_PER_RING = 1.5;
// The cosine to the eye below which a surface is at its rim.
const RIM = 0.3;

@group(0) @binding(151) var inks: texture_2d<f32>;

// From 0 to 1 as `value` passes zero, for a value that spans about 1.
fn past(value: f32) -> f32 {
  return smoothstep(0.0, 1.0, 0.5 + value / max(toon.softness, 1e-4));
}

// Rounds down, with soft risers.
fn stepped(value: f32) -> f32 {
  let nearest = round(value);
  return nearest - 1.0 + past(value - nearest);
}

// The first riser lies wholly on the lit side, so nothing that faces away is lit.
fn toneOf(cosine: f32) -> f32 {
  let along = cosine * toon.bands;
  return past(along - 0.5 * toon.softness - 1e-4) * (clamp(stepped(along), 0.0, toon.bands - 1.0) + TONE) / toon.bands;
}

// A lamp's lux falls in rings, which stay where they are when its intensity changes.
fn ringedLux(arrival: Arrival, strength: vec3f) -> vec3f {
  let share = luminanceOf(arrival.lux) / max(luminanceOf(strength), 1e-30);
  let ring = stepped(log2(max(share, 1e-30)) / STOPS_PER_RING + 0.5);
  return select(vec3f(), strength * exp2(STOPS_PER_RING * ring), share > 0.0);
}

// Two tones: one for what faces the ground, and one for all else.
fn flatSky(normal: vec3f) -> vec3f {
  return mix(skyDiffused(vec3f(0.0, -1.0, 0.0)), skyDiffused(vec3f(0.0, 1.0, 0.0)), mix(0.45, 0.8, past(normal.y + 0.4)));
}

// A spot with a hard edge, which grows and fades with the roughness.
fn glintOf(roughness: f32, site: Site, towards: vec3f) -> f32 {
  let radius = 0.08 + 0.3 * roughness;
  let off = length(site.normal - normalize(site.eye + towards * 0.999));
  return toon.highlight * saturate(1.0 - 1.5 * roughness) * past(1.0 - off / radius);
}

// A polished metal shows a horizon: it is dark where it mirrors the ground.
fn albedoOf(material: Material, site: Site) -> vec3f {
  let polished = mix(0.25, 0.75, past(reflect(-site.eye, site.normal).y));
  return material.color * mix(1.0, mix(polished, 0.6, saturate(1.5 * material.roughness)), material.metallic);
}

// Only a surface that curves away has one. A floor at a grazing angle would be all rim.
fn rimOf(site: Site, turn: f32) -> f32 {
  let radiansPerPicture = sqrt(turn) * view.size.y;
  return toon.rim * past(RIM - dot(site.bare, site.eye)) * smoothstep(1.0, 4.0, radiansPerPicture);
}

// `turn` is as `turnAt` gives it.
fn shadeToon(material: Material, site: Site, pixel: vec2u, turn: f32) -> Lit {
  let albedo = albedoOf(material, site);
  let gloss = 2.0 * mix(vec3f(material.specular), material.color, material.metallic);
  let rim = rimOf(site, turn) * sqrt(material.color);
  // Bounced light is read as if for a floor, and so it does not round off what the bands have flattened.
  var flattened = site;
  flattened.normal = normalize(site.bare + vec3f(0.0, 0.9, 0.0));
  let ambient = ambientAt(flattened, 1.0);
  var incident = max(ambient.matt + ambient.unmeasured * (flatSky(site.normal) - skyDiffused(flattened.normal)), vec3f());
  let indirect = albedo * incident * diffuseOpenness(ambient.openness, albedo);
  if view.debugView == DEBUG_INDIRECT {
    return Lit(indirect, luminanceOf(incident));
  }
  var light = indirect;

  var reaching = lightsReaching(site.position);
  while nextLight(&reaching) {
    let source = lights[reaching.index];
    let arrival = arrivalOf(source, site.position);
    let clear = smoothstep(0.0, 1.0, 0.5 + (unhiddenShare(site, ambient, reaching.index) - 0.5) / mix(0.3, 1.0, toon.softness));
    let white = ringedLux(arrival, source.strength) * toneOf(cosineAt(site, arrival.towards)) * clear / PI;
    incident += white;
    light += white * (albedo + rim + gloss * glintOf(material.roughness, site, arrival.towards));
  }
  if toon.width > 0.0 {
    let ink = select(toon.ink, 0.12 * albedo * albedo, toon.ink.x < 0.0);
    light = mix(light, ink * incident, textureLoad(inks, pixel, 0).x);
  }
  return Lit(light + material.emission, luminanceOf(incident));
}
