// A plain path tracer, in place of the shading. A path starts at the surface that was drawn, and knows nothing of probes.
import package::generated::host::{DEBUG_INDIRECT, NONE, TILE};
import package::lighting::brdf::{highlight, responseOf};
import package::materials::material::finishAt;
import package::maths::maths::{luminanceOf, PI};
import package::maths::sequence::{evenPoint, scrambled};
import package::nits::nits::{Lit, storeLit};
import package::paint::paint::painted;
import package::reference::scatter::scatter;
import package::scene::scene::records;
import package::sky::sky::{SKY_OF_A_RAY, skyNits, skySeen};
import package::surface::record::surfaceAt;
import package::trace::direct::{drawLight, isInSight, lineTo};
import package::trace::struck::{Struck, struckBy, toleranceOf};
import package::trace::walk::{ENDLESS, Line, trace};
import package::view::rays::pixelSideAt;
import package::view::view::{isInView, pointOn, rayThrough, view};

struct Paths {
  // For each pixel: how many came before this sample, and how many it has.
  first: u32,
  count: u32,
}

@group(0) @binding(292) var<uniform> paths: Paths;

// After so many bounces a path goes on by chance, and is the brighter for it.
const SURE_BOUNCES = 3u;
const MOST_BOUNCES = 200u;

// A drawn surface may lie this many of its margins under the traced one.
const SLACK = 3.0;

fn lightAlongPath(first: Struck, ray: vec3f, index: u32, seed: u32) -> Lit {
  let showsDirect = view.debugView != DEBUG_INDIRECT;
  var lit = Lit(first.material.emission * f32(showsDirect), 0.0);
  var struck = first;
  var eye = -ray;
  // What arriving light counts for: in the pixel, and in the light on its surface.
  var weight = vec3f(1.0);
  var white = vec3f();
  for (var bounce = 0u; bounce < MOST_BOUNCES; bounce++) {
    let material = struck.material;
    let response = responseOf(material.color, material.roughness, material.metallic, material.specular, dot(struck.normal, eye));
    let start = struck.position + struck.margin * struck.face;
    let own = seed + 4u * bounce;
    let lots = evenPoint(index, own);
    var lux = vec3f();
    var given = vec3f();
    for (var kind = 0u; kind < 2u; kind++) {
      let drawn = drawLight(kind == 1u, struck.position, struck.normal, mat4x4f(), lots.x);
      if drawn.index != NONE {
        let line = lineTo(drawn.index, start, SLACK * struck.margin, evenPoint(index, own + 1u));
        let arrived = drawn.arrival.lux * dot(struck.normal, drawn.arrival.towards) * f32(isInSight(line, trace(line)));
        // Deep in a path, a sharp highlight would be a rare spark.
        let size = select(max(drawn.arrival.size, 0.2), drawn.arrival.size, bounce == 0u);
        lux += arrived;
        given += arrived * (response.diffuse / PI + highlight(response, struck.normal, eye, drawn.arrival.towards, size));
      }
    }
    lit.light += weight * given * f32(showsDirect || bounce > 0u);
    lit.incident += luminanceOf(select(white * given, lux / PI, bounce == 0u));

    let next = scatter(response, start, struck.normal, eye, lots.y, evenPoint(index, own + 2u));
    white = select(white * next.weight, vec3f(next.white), bounce == 0u);
    weight *= next.weight;
    let strongest = max(max(weight.r, weight.g), max(weight.b, select(0.0, next.white, bounce == 0u)));
    let chance = select(min(strongest, 1.0), f32(strongest > 0.0), bounce < SURE_BOUNCES);
    if evenPoint(index, own + 3u).x >= chance {
      break;
    }
    weight /= chance;
    white /= chance;

    // A bump may send it under the surface, which turns it back.
    let direction = next.direction - 2.0 * min(dot(next.direction, struck.face), 0.0) * struck.face;
    let line = Line(start, direction, ENDLESS, 0.0, SLACK * struck.margin);
    let met = trace(line);
    if met.isBack {
      break;
    }
    var light = skyNits(direction, select(SKY_OF_A_RAY, min(material.roughness, SKY_OF_A_RAY), bounce == 0u));
    if met.triangle != NONE {
      struck = struckBy(line, met);
      light = struck.material.emission;
    }
    lit.light += weight * light;
    lit.incident += luminanceOf(white * light);
    if met.triangle == NONE {
      break;
    }
    eye = -direction;
  }
  return lit;
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  if !isInView(pixel.xy) {
    return;
  }
  let ray = rayThrough(pixel.xy);
  let surface = surfaceAt(pixel.xy);
  if surface.slot == NONE {
    storeLit(pixel.xy, Lit(skySeen(select(ray.direction, vec3f(0.0, -1.0, 0.0), view.parallel > 0.0)), -1.0));
    return;
  }
  let position = pointOn(ray, surface.distance);
  let finish = finishAt(surface, pixel.xy);
  let scale = length(records[surface.slot].transform[0].xyz);
  let margin = scale * toleranceOf(records[surface.slot].geometryId)
    + select(2e-6 * length(position), pixelSideAt(surface.distance), surface.level > 0u) * 0.5;
  let first = Struck(position, surface.normal, finish.normal, painted(finish.material, surface, position), margin);
  var sum = vec4f();
  for (var path = paths.first; path < paths.first + paths.count; path++) {
    let lit = lightAlongPath(first, ray.direction, path, scrambled(pixel.x + (pixel.y << 16u)));
    sum += vec4f(lit.light, lit.incident) / f32(paths.count);
  }
  storeLit(pixel.xy, Lit(sum.rgb, sum.a));
}
