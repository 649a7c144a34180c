// The light that a material sends towards the eye.
import package::ao::occlusion::{diffuseOpenness, mirroredOpenness};
import package::lighting::brdf::{highlight, responseOf};
import package::lighting::lights::{arrivalOf, lights, lightsReaching, nextLight};
import package::lighting::site::{cosineAt, mirroredAt, Site};
import package::materials::material::Material;
import package::maths::maths::{luminanceOf, PI};
import package::nits::nits::Lit;
import package::shadow::shadowing::unshadowedShare;
import package::sky::sky::{skyDiffused, skyReflected};

fn shade(material: Material, site: Site) -> Lit {
  let response = responseOf(material.color, material.roughness, material.metallic, material.specular, dot(site.normal, site.eye));
  var incident = skyDiffused(site.normal);
  var light = response.diffuse * incident * diffuseOpenness(site.openness, response.diffuse)
    + response.mirrored * skyReflected(mirroredAt(site, response.width), material.roughness)
    * mirroredOpenness(site.openness, response);

  var reaching = lightsReaching(site.position);
  while nextLight(&reaching) {
    let arrival = arrivalOf(lights[reaching.index], site.position);
    let lux = arrival.lux * cosineAt(site, arrival.towards) * unshadowedShare(site.shadowing, reaching.index);
    if any(lux > vec3f()) {
      incident += lux / PI;
      light += lux * (response.diffuse / PI + highlight(response, site.normal, site.eye, arrival.towards, arrival.size));
    }
  }
  return Lit(light + material.emission, luminanceOf(incident));
}
