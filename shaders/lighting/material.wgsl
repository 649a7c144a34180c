import package::lighting::lights::{arrivalOf, lighting, lights, skyNits};
import package::shadow::sunlight::sunlightAt;

const PI = 3.14159265;

struct Material {
  color: vec3f,
  roughness: f32,
  emission: vec3f,
  metallic: f32,
  specular: f32,
}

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
fn shade(material: Material, position: vec3f, normal: vec3f, eye: vec3f) -> vec3f {
  let toEye = max(dot(normal, eye), 1e-3);
  let mirrored = reflectance(material, toEye, 1.0 - material.roughness);
  let diffuse = material.color * (1.0 - material.metallic) * (1.0 - mirrored);
  var nits = material.emission + diffuse * skyNits(normal, 1.0)
    + mirrored * skyNits(reflect(-eye, normal), material.roughness);

  for (var i = 0u; i < lighting.lightCount; i++) {
    let arrival = arrivalOf(lights[i], position);
    let toLight = dot(normal, arrival.towards);
    if toLight <= 0.0 {
      continue;
    }
    let halfway = normalize(arrival.towards + eye);
    let gloss = reflectance(material, dot(halfway, eye), 1.0)
      * highlight(material.roughness, saturate(dot(normal, halfway)), toLight, toEye);
    var lux = arrival.lux * toLight;
    if i == 0u {
      lux *= sunlightAt(position, normal, toLight);
    }
    nits += (diffuse / PI + gloss) * lux;
  }
  return nits;
}
