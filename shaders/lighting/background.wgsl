import package::generated::host::DEBUG_INDIRECT;
import package::nits::nits::Lit;
import package::sky::sky::skySeen;
import package::view::view::{Ray, view};

// What a pixel with no surface shows.
fn backgroundAlong(ray: Ray) -> Lit {
  let light = skySeen(select(ray.direction, vec3f(0.0, -1.0, 0.0), view.parallel > 0.0));
  return Lit(light * f32(view.debugView != DEBUG_INDIRECT), -1.0);
}
