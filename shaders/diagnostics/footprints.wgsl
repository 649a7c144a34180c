// Marks the pixels that keep their colour under focus: those whose rays pass through the ball around a
// red witness before they end. Each ball is tested exactly, so no outline but theirs can show.
import package::diagnostics::layer::{cornerOf, overlay, rasterPlaceOf};
import package::generated::host::NONE;
import package::surface::record::surfaceAt;
import package::surface::shown::{alongPixel, texelUnder};
import package::view::rays::{pictured, pixelSideAt};
import package::view::view::{rayThrough, view};

// Centres and radii.
@group(0) @binding(282) var<storage, read> footprints: array<vec4f>;

// In pixels: no ball looks smaller.
const LEAST_RADIUS = 4.0;

// In radii: where its colour has faded.
const FADED = 1.5;

struct Ball {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) ball: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Ball {
  let footprint = footprints[index / 6u];
  let centre = footprint.xyz + overlay.origin;
  let radius = max(footprint.w, LEAST_RADIUS * overlay.zoom * pixelSideAt(length(centre)));
  let reach = FADED * radius;
  let corner = cornerOf(index);
  let depth = dot(centre, view.forward);
  var place = (0.5 + 0.5 * corner) * view.size;
  if view.parallel > 0.0 || depth > 1.01 * reach {
    // The cube around it looks widest at its near face or at its far one.
    let aside = centre + reach * (corner.x * normalize(view.right) - corner.y * normalize(view.up));
    let near = pictured(aside - reach * view.forward).xy;
    let far = pictured(aside + reach * view.forward).xy;
    place = clamp(select(min(near, far), max(near, far), corner > vec2f()), vec2f(), view.size);
  } else if depth < -reach || length(centre) > 2.0 * reach * length(view.forward + view.right + view.up) + 2.0 * reach {
    place = vec2f();
  }
  return Ball(rasterPlaceOf(place), vec4f(centre, radius));
}

@fragment
fn fragment(drawn: Ball) -> @location(0) vec4f {
  let pixel = vec2u(drawn.position.xy);
  let surface = alongPixel(surfaceAt(texelUnder(pixel)), pixel);
  let ray = rayThrough(pixel);
  let offset = drawn.ball.xyz - ray.start;
  var along = dot(offset, ray.direction);
  along = select(max(along, 0.0), along, view.parallel > 0.0);
  along = select(min(along, surface.distance), along, surface.slot == NONE);
  return vec4f(1.0 - smoothstep(1.0, FADED, length(offset - along * ray.direction) / drawn.ball.w));
}
