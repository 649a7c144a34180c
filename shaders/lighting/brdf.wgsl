// How a surface reflects: a GGX lobe over a diffuse base, which gets only what the lobe leaves.
// As in glTF, a part metal is a blend of a metal and a non-metal, so white loses no light at any mix.
import package::maths::maths::PI;

// The narrowest lobe, as GGX's alpha. A mirror's highlight of a point would have no size.
const NARROWEST = 0.002;

// What a surface does with light, for one line of sight.
struct Response {
  // The shares of an even sky that reach the eye by each way. Their sum is at most 1.
  diffuse: vec3f,
  mirrored: vec3f,
  // The lobe's reflectance head on and at grazing, with the light that scatters more than once.
  headOn: vec3f,
  grazing: vec3f,
  // GGX's alpha: the square of the roughness.
  width: f32,
  // The cosine between the normal and the eye.
  toEye: f32,
}

// What the lobe loses to its own facets, over what it returns at the first bounce.
// A least-squares fit to the integral, within 2.4%.
fn lostPerReturned(toEye: f32, width: f32) -> f32 {
  let t = width / (width + toEye);
  let broad = toEye * width * width;
  let cubic = -0.2279 + toEye * (-5.5892 + 4.1544 * width - 9.2964 * broad);
  return max(t * (0.2362 - 0.7095 * toEye + t * (toEye * (5.141 + 10.1727 * broad) + t * cubic)), 0.0);
}

// The mean of Schlick's weight over the lobe, fitted likewise, within 0.02.
fn meanFresnel(toEye: f32, width: f32) -> f32 {
  let powers = vec3f(1.0, toEye, toEye * toEye);
  let above = dot(powers, vec3f(0.985, -2.422, 1.465) + width * (vec3f(2.424, -3.964, 1.502) + width * vec3f(-0.203, 0.27, 0.0)));
  let below = dot(powers, vec3f(1.0, 1.252, 11.441) + width * (vec3f(12.933, -57.122, 91.422) + width * vec3f(65.293, 104.301, 0.0)));
  return saturate(above / below);
}

fn widthOf(roughness: f32) -> f32 {
  return max(roughness * roughness, NARROWEST);
}

fn responseOf(color: vec3f, roughness: f32, metallic: f32, specular: f32, cosine: f32) -> Response {
  let width = widthOf(roughness);
  let toEye = clamp(cosine, 1e-3, 1.0);
  let lost = lostPerReturned(toEye, width);
  let fresnel = meanFresnel(toEye, width);
  // Each further bounce is tinted again.
  let metal = metallic * (1.0 + color * lost);
  let coat = specular * (1.0 + 0.04 * lost);
  let headOn = metal * color + (1.0 - metallic) * coat * 0.04;
  let grazing = metal + (1.0 - metallic) * coat;
  let coated = coat * mix(0.04, 1.0, fresnel) / (1.0 + lost);
  let diffuse = color * (1.0 - metallic) * (1.0 - coated);
  return Response(diffuse, mix(headOn, grazing, fresnel) / (1.0 + lost), headOn, grazing, width, toEye);
}

// The GGX distribution times its height-correlated visibility.
fn lobe(width: f32, normal: vec3f, halfway: vec3f, toLight: f32, toEye: f32) -> f32 {
  let squared = width * width;
  // The cross product keeps the small angles of a narrow lobe, which a cosine rounds away.
  let aside = cross(normal, halfway);
  let spread = mix(squared, 1.0, dot(aside, aside));
  let hidden = toLight * sqrt(mix(toEye * toEye, 1.0, squared)) + toEye * sqrt(mix(toLight * toLight, 1.0, squared));
  return squared / (2.0 * PI * spread * spread * hidden);
}

// The highlight's nits for each lux on the surface, from a light with this sine of its angular radius.
// The light counts as its point that is nearest to the mirrored ray. That gives the lobe a flat top
// of the light's own shape, and the gain in its integral is divided out.
fn highlight(response: Response, normal: vec3f, eye: vec3f, towards: vec3f, size: f32) -> vec3f {
  let reach = size * (1.0 - response.width);
  let toMirrored = reflect(-eye, normal) - towards;
  let nearest = normalize(towards + toMirrored * min(reach * inverseSqrt(dot(toMirrored, toMirrored) + 1e-12), 1.0));
  let sum = nearest + eye;
  let halfway = sum * inverseSqrt(dot(sum, sum) + 1e-12);
  let facing = clamp(dot(halfway, eye), 1e-2, 1.0);
  let widened = reach / response.width;
  let gain = 1.0 + widened * (PI / 8.0 * (1.0 + facing) + 0.25 * widened) / facing;
  let away = 1.0 - facing;
  let reflectance = mix(response.headOn, response.grazing, away * away * away * away * away);
  return reflectance * (lobe(response.width, normal, halfway, saturate(dot(normal, nearest)), response.toEye) / gain);
}
