// Puts the glass over the lit picture: what its faces reflect, and what is bent and dimmed on its way through.
import package::fog::fog::{Fog, fogBefore, HAS_FOG};
import package::fog::shelter::skylitShareOf;
import package::generated::host::{NONE, TILE};
import package::glass::behind::lightBehind;
import package::glass::front::glassSurfaces;
import package::glass::optics::{axesAcross, fresnel, glasses, innerCosine};
import package::glass::sums::crossingAt;
import package::indirect::ambient::ambientAt;
import package::lighting::material::shade;
import package::lighting::site::Site;
import package::materials::material::{Material, materials};
import package::nits::nits::{Lit, litAt, storeLit};
import package::shadow::shadowing::shadowingOfPoint;
import package::surface::record::unpackSurface;
import package::view::view::{isInView, pointOn, Ray, rayThrough};

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) lane: vec3u) {
  let pixel = lane.xy;
  if !isInView(pixel) {
    return;
  }
  let opaque = litAt(pixel);
  let front = unpackSurface(textureLoad(glassSurfaces, pixel, 0));
  let crossing = crossingAt(pixel);
  if front.slot == NONE {
    // The eye may be within the glass.
    storeLit(pixel, Lit(opaque.light * exp(-crossing.absorbed), opaque.incident));
    return;
  }
  let ray = rayThrough(pixel);
  let position = pointOn(ray, front.distance);
  let normal = faceForward(normalize(front.normal), ray.direction, front.normal);
  let ior = glasses[front.material].ior;
  var material = materials[front.material];
  if ior > 0.0 {
    material.color = vec3f();
    material.metallic = 0.0;
    material.specular = fresnel(ior, 1.0) / 0.04;
  }
  let site = Site(position, -ray.direction, normal, normal, shadowingOfPoint(position, normal), 1.0);
  let ambient = ambientAt(site, material.roughness);
  let face = shade(material, site, ambient);
  var fog = Fog(vec3f(), 1.0);
  if HAS_FOG {
    fog = fogBefore(pixel, front.distance, skylitShareOf(ambient.matt, site.normal));
  }
  // Opaque paint on the glass.
  if ior == 0.0 {
    storeLit(pixel, Lit(fog.light + fog.through * face.light, face.incident));
    return;
  }

  let cosine = -dot(normal, ray.direction);
  let inner = innerCosine(ior, cosine);
  let within = ray.direction + (cosine - inner) * normal;
  let onward = Ray(
    position + within * (crossing.thickness * cosine / inner),
    normalize(ray.direction + axesAcross(ray.direction) * crossing.bend),
  );
  let tint = exp(-crossing.absorbed);
  let passed = exp(-crossing.reflected);
  // The faces behind the first are taken to mirror what it does.
  let mirrored = max(1.0 - fresnel(ior, cosine) - passed, 0.0) * ambient.mirrored;
  // The picture behind already holds the fog that is in front, which the glass must not tint.
  let through = passed * max(lightBehind(onward, pixel, front.distance, material.roughness) - fog.light, vec3f());
  storeLit(pixel, Lit(fog.light + fog.through * (face.light + tint * mirrored) + tint * through, opaque.incident));
}
