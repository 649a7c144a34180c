import package::lighting::lights::{arrivalOf, lightIndexOf, lights, lightsReaching};
import package::materials::material::Material;
import package::maths::maths::{luminanceOf, PI};
import package::nits::nits::Lit;
import package::shadow::shadowing::unshadowedShare;
import package::sky::sky::{skyDiffused, skyReflected};

fn reflectance(material: Material, cosine: f32, atGrazing: f32) -> vec3f {
  let headOn = mix(vec3f(0.04 * material.specular), material.color, material.metallic);
  let grazing = max(headOn, vec3f(atGrazing * mix(material.specular, 1.0, material.metallic)));
  return mix(headOn, grazing, pow(1.0 - saturate(cosine), 5.0));
}

// The GGX distribution times its height-correlated visibility.
fn highlight(roughness: f32, toHalf: f32, toLight: f32, toEye: f32) -> f32 {
  let width = pow(max(roughness, 0.06), 4.0);
  let spread = toHalf * toHalf * (width - 1.0) + 1.0;
  let hidden = toLight * sqrt(mix(toEye * toEye, 1.0, width)) + toEye * sqrt(mix(toLight * toLight, 1.0, width));
  return width / (2.0 * PI * spread * spread * hidden);
}

// The nits that leave a surface towards the eye.
fn shade(material: Material, position: vec3f, normal: vec3f, eye: vec3f, shadowing: vec2f) -> Lit {
  let toEye = max(dot(normal, eye), 1e-3);
  let mirrored = reflectance(material, toEye, 1.0 - material.roughness);
  let diffuse = material.color * (1.0 - material.metallic) * (1.0 - mirrored);
  var incident = skyDiffused(normal);
  var light = material.emission + diffuse * incident + mirrored * skyReflected(reflect(-eye, normal), material.roughness);

  let reaching = lightsReaching(position);
  for (var i = 0u; i < reaching.count; i++) {
    let index = lightIndexOf(reaching, i);
    let arrival = arrivalOf(lights[index], position);
    let toLight = dot(normal, arrival.towards);
    if toLight <= 0.0 {
      continue;
    }
    let halfway = normalize(arrival.towards + eye);
    let gloss = reflectance(material, dot(halfway, eye), 1.0)
      * highlight(material.roughness, saturate(dot(normal, halfway)), toLight, toEye);
    let lux = arrival.lux * toLight * unshadowedShare(shadowing, index);
    incident += lux / PI;
    light += (diffuse / PI + gloss) * lux;
  }
  return Lit(light, luminanceOf(incident));
}
