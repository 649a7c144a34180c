// The light that a material sends towards the eye.
import package::ao::occlusion::{diffuseOpenness, mirroredOpenness};
import package::generated::host::DEBUG_INDIRECT;
import package::indirect::ambient::{Ambient, unhiddenShare};
import package::lighting::brdf::{highlight, responseOf};
import package::lighting::lights::{arrivalOf, lights, lightsReaching, nextLight};
import package::lighting::site::{cosineAt, Site};
import package::materials::material::Material;
import package::maths::maths::{luminanceOf, PI};
import package::nits::nits::Lit;
import package::view::view::view;

fn shade(material: Material, site: Site, ambient: Ambient) -> Lit {
  let response = responseOf(material.color, material.roughness, material.metallic, material.specular, dot(site.normal, site.eye));
  let indirect = response.diffuse * ambient.matt * diffuseOpenness(ambient.openness, response.diffuse)
    + response.mirrored * ambient.mirrored * mirroredOpenness(ambient.openness, response);
  var incident = ambient.matt;
  var light = indirect;

  var reaching = lightsReaching(site.position);
  while nextLight(&reaching) {
    let arrival = arrivalOf(lights[reaching.index], site.position);
    let lux = arrival.lux * cosineAt(site, arrival.towards) * unhiddenShare(site, ambient, reaching.index);
    if any(lux > vec3f()) {
      incident += lux / PI;
      light += lux * (response.diffuse / PI + highlight(response, site.normal, site.eye, arrival.towards, arrival.size));
    }
  }
  // Were the direct light metered there, local adaptation would draw a patch of sun as a shadow.
  if view.debugView == DEBUG_INDIRECT {
    return Lit(indirect, luminanceOf(ambient.matt));
  }
  return Lit(light + material.emission, luminanceOf(incident));
}
