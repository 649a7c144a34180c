// The nits that reach the eye through each pixel.
import package::ao::occlusion::opennessAt;
import package::faces::print::printed;
import package::generated::host::{NONE, TILE};
import package::indirect::ambient::ambientAt;
import package::lighting::filtering::{filteredRoughness, turnAt};
import package::lighting::material::shade;
import package::lighting::background::backgroundAlong;
import package::lighting::site::Site;
import package::materials::material::finishAt;
import package::nits::nits::storeLit;
import package::paint::paint::painted;
import package::shadow::shadowing::shadowingAt;
import package::surface::record::surfaceAt;
import package::toon::response::{HAS_TOON, shadeToon};
import package::view::view::{isInView, pointOn, rayThrough};

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let ray = rayThrough(pixel.xy);
  let surface = surfaceAt(pixel.xy);
  if surface.slot == NONE {
    storeLit(pixel.xy, backgroundAlong(ray));
    return;
  }
  let position = pointOn(ray, surface.distance);
  var finish = finishAt(surface, pixel.xy);
  finish.material = printed(painted(finish.material, surface, position), pixel.xy);
  let shadowing = shadowingAt(pixel.xy, position, surface.normal);
  let site = Site(position, -ray.direction, finish.normal, surface.normal, shadowing, opennessAt(pixel.xy));
  let turn = turnAt(surface, pixel.xy);
  if HAS_TOON {
    storeLit(pixel.xy, shadeToon(finish.material, site, pixel.xy, turn));
    return;
  }
  var material = finish.material;
  material.roughness = filteredRoughness(material.roughness, turn);
  storeLit(pixel.xy, shade(material, site, ambientAt(site, material.roughness)));
}
