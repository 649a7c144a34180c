// The light that comes straight from the suns and the lamps, by one ray to one of each.
import package::generated::host::{LAMP_CHANNELS, NONE};
import package::lighting::lights::{Arrival, arrivalFrom, Light, lights};
import package::maths::maths::luminanceOf;
import package::maths::sequence::withinCone;
import package::trace::sources::{lampsNear, nextLamp};
import package::trace::walk::{ENDLESS, Line, tracing};

// A lamp that is thought to be hidden is still chosen at this share of its rate.
const DOUBT = 0.03;

struct Drawn {
  // In `lights`. NONE if none shines on the surface.
  index: u32,
  // Its lux are divided by the chance that it had.
  arrival: Arrival,
  weights: f32,
  lot: f32,
}

fn offsetOf(light: Light, position: vec3f) -> vec3f {
  return ((light.position - tracing.origin) - tracing.originRest) - position;
}

// Each light that is offered is kept with the chance of its weight among all so far.
fn offer(drawn: ptr<function, Drawn>, index: u32, position: vec3f, normal: vec3f, belief: f32) {
  var arrival = arrivalFrom(lights[index], offsetOf(lights[index], position));
  let weight = belief * luminanceOf(arrival.lux) * dot(normal, arrival.towards);
  if !(weight > 1e-20) {
    return;
  }
  let weights = (*drawn).weights + weight;
  let chance = weight / weights;
  let lot = (*drawn).lot;
  if lot < chance {
    arrival.lux /= weight;
    *drawn = Drawn(index, arrival, weights, lot / chance);
  } else {
    (*drawn).weights = weights;
    (*drawn).lot = min((lot - chance) / max(1.0 - chance, 1e-9), 0.999999);
  }
}

// `hidden` is how far each channel's lamp is thought to be out of sight. It steers the choice, and biases nothing.
fn drawLight(isLamp: bool, position: vec3f, normal: vec3f, hidden: mat4x4f, lot: f32) -> Drawn {
  var drawn = Drawn(NONE, Arrival(), 0.0, lot);
  var nearby = lampsNear(position, 0.0);
  for (var sun = 0u; select(sun < tracing.suns, true, isLamp); sun++) {
    var index = sun;
    var belief = 1.0;
    if isLamp {
      if !nextLamp(&nearby) {
        break;
      }
      index = nearby.index;
      let channel = lights[index].channel;
      belief = select(1.0, max(1.0 - hidden[(channel / 4u) % 4u][channel % 4u], DOUBT), channel < LAMP_CHANNELS);
    }
    offer(&drawn, index, position, normal, belief);
  }
  drawn.arrival.lux *= drawn.weights;
  return drawn;
}

// Between a place and a point of a light's disc. It has no length if the light casts no shadows. A lamp's
// runs from the lamp and through the backs of triangles, so a solid that the lamp lies in does not hide it.
fn lineTo(index: u32, start: vec3f, slack: f32, point: vec2f) -> Line {
  let light = lights[index];
  let offset = offsetOf(light, start);
  let arrival = arrivalFrom(light, offset);
  let direction = withinCone(arrival.towards, arrival.size * arrival.size, point);
  let casts = f32(light.castsShadows);
  if light.range == 0.0 {
    return Line(start, direction, ENDLESS * casts, ENDLESS * casts, slack);
  }
  let way = max(length(offset) - light.radius, 0.0);
  let far = max(way - slack, 0.0) * casts;
  return Line(start + way * direction, -direction, far, far, far);
}
