// A material that has a shader is linked with another module in this one's place, which calls it.
import package::materials::spot::{Look, Spot};

fn ownLook(spot: Spot, given: Look, sliders: mat4x4f) -> Look {
  return given;
}
