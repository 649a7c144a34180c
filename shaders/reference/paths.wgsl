// A plain path tracer, in place of the shading. A path starts at the surface that was drawn, and knows nothing of probes.
import package::faces::print::printed;
import package::generated::host::{DEBUG_INDIRECT, NONE, TILE};
import package::lighting::brdf::responseOf;
import package::lighting::background::backgroundAlong;
import package::materials::material::finishAt;
import package::maths::maths::{luminanceOf, PI};
import package::maths::sequence::{evenPoint, scrambled};
import package::nits::nits::{Lit, storeLit};
import package::paint::paint::painted;
import package::reference::scatter::{densityOf, reflectanceOf, scattered, Turning};
import package::scene::scene::records;
import package::sky::sky::{SKY_OF_A_RAY, skyNits};
import package::surface::record::surfaceAt;
import package::trace::direct::{drawLight, lineTo};
import package::trace::glows::{glowDensity, glowWeightsAt, towardsGlow};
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
const SURE_BOUNCES = 2u;
const LIVELINESS = 2.0;
const MOST_BOUNCES = 200u;

// The least sine of a light's angular radius, after the first surface.
const DEEP_SIZE = 0.2;

// A drawn surface may lie this many of its margins under the traced one.
const SLACK = 3.0;

// Light on a surface: in lux, and as the nits that it sends back along the path.
struct Arrived {
  lux: vec3f,
  given: vec3f,
}

// From one sun and one lamp. Deep in a path a sharp highlight would be a rare spark, so `leastSize` widens it.
fn fromLights(struck: Struck, at: Turning, lot: f32, point: vec2f, leastSize: f32) -> Arrived {
  var arrived = Arrived();
  for (var kind = 0u; kind < 2u; kind++) {
    let drawn = drawLight(kind == 1u, struck.position, struck.normal, mat4x4f(), lot);
    if drawn.index != NONE {
      let line = lineTo(drawn.index, struck.position + struck.margin * struck.face, SLACK * struck.margin, point);
      let lux = drawn.arrival.lux * dot(struck.normal, drawn.arrival.towards) * f32(trace(line).triangle == NONE);
      arrived.lux += lux;
      arrived.given += lux * reflectanceOf(at, drawn.arrival.towards, max(drawn.arrival.size, leastSize));
    }
  }
  return arrived;
}

// A bump may send it under the surface, which turns it back.
fn lineFrom(struck: Struck, direction: vec3f) -> Line {
  let above = direction - 2.0 * min(dot(direction, struck.face), 0.0) * struck.face;
  return Line(struck.position + struck.margin * struck.face, above, ENDLESS, 0.0, SLACK * struck.margin);
}

fn lightAlongPath(first: Struck, ray: vec3f, index: u32, seed: u32) -> Lit {
  let showsDirect = view.debugView != DEBUG_INDIRECT;
  var lit = Lit(first.material.emission * f32(showsDirect), 0.0);
  var struck = first;
  var eye = -ray;
  // What the light that a later surface gives counts for: in the pixel, and on a white matt surface there.
  var weight = vec3f(1.0);
  var white = vec3f();
  for (var bounce = 0u; bounce < MOST_BOUNCES; bounce++) {
    let isFirst = bounce == 0u;
    let material = struck.material;
    let at = Turning(responseOf(material.color, material.roughness, material.metallic, material.specular, dot(struck.normal, eye)), struck.normal, eye);
    let own = seed + 5u * bounce;
    let lots = evenPoint(index, own);
    var arrived = fromLights(struck, at, lots.x, evenPoint(index, own + 1u), select(DEEP_SIZE, 0.0, isFirst));
    if isFirst && !showsDirect {
      arrived = Arrived();
    }

    // A ray that is aimed at something glowing, if there is any, and then the path's own. Either may find its light.
    let glowing = glowWeightsAt(struck.position);
    var next = Struck();
    var onward = Arrived();
    var direction = vec3f();
    for (var turn = u32(glowing == 0.0); turn < 2u; turn++) {
      let point = evenPoint(index, own + 2u + turn);
      direction = select(towardsGlow(struck.position, glowing, point), scattered(at, lots.y, point), turn == 1u);
      let cosine = dot(struck.normal, direction);
      onward = Arrived();
      if cosine <= 1e-6 {
        continue;
      }
      let line = lineFrom(struck, direction);
      let met = trace(line);
      let reflectance = reflectanceOf(at, direction, 0.0);
      let density = densityOf(at, direction);
      var light = skyNits(line.direction, select(SKY_OF_A_RAY, min(material.roughness, SKY_OF_A_RAY), isFirst)) * f32(turn) / density;
      if met.triangle != NONE {
        next = struckBy(line, met);
        light = next.material.emission * f32(!met.isBack) / (density + glowDensity(struck.position, glowing, direction));
        onward = Arrived(vec3f(cosine / density * f32(!met.isBack)), reflectance * cosine / density * f32(!met.isBack));
      }
      arrived = Arrived(arrived.lux + cosine * light, arrived.given + cosine * light * reflectance);
    }
    lit.light += weight * arrived.given;
    lit.incident += luminanceOf(select(white * arrived.given, arrived.lux / PI, isFirst));

    white = select(white * onward.given, onward.lux / PI, isFirst);
    weight *= onward.given;
    let strongest = select(max(weight.r, max(weight.g, weight.b)), white.r, isFirst);
    let chance = select(min(LIVELINESS * strongest, 1.0), f32(strongest > 0.0), bounce < SURE_BOUNCES);
    if evenPoint(index, own + 4u).x >= chance {
      break;
    }
    weight /= chance;
    white /= chance;
    struck = next;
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
    storeLit(pixel.xy, backgroundAlong(ray));
    return;
  }
  let position = pointOn(ray, surface.distance);
  let finish = finishAt(surface, pixel.xy);
  let scale = length(records[surface.slot].transform[0].xyz);
  let margin = scale * toleranceOf(records[surface.slot].geometryId)
    + select(2e-6 * length(position), pixelSideAt(surface.distance), surface.level > 0u) * 0.5;
  let first = Struck(position, surface.normal, finish.normal, printed(painted(finish.material, surface, position), pixel.xy), margin);
  var sum = vec4f();
  for (var path = paths.first; path < paths.first + paths.count; path++) {
    let lit = lightAlongPath(first, ray.direction, path, scrambled(pixel.x + (pixel.y << 16u)));
    sum += vec4f(lit.light, lit.incident) / f32(paths.count);
  }
  storeLit(pixel.xy, Lit(sum.rgb, sum.a));
}
