// Lines and dots of a fixed width in pixels. What lies behind a surface is drawn faintly.
import package::diagnostics::layer::{cornerOf, overlay, rasterPlaceOf};
import package::generated::host::NONE;
import package::surface::record::surfaceAt;
import package::surface::shown::{alongPixel, texelUnder};
import package::view::rays::{pictured, pixelSideAt};
import package::view::view::{pointOn, rayThrough, view};

struct Stroke {
  start: vec3f,
  width: f32,
  end: vec3f,
  // 0xrrggbb, in the display's colours.
  color: f32,
}

@group(0) @binding(281) var<storage, read> strokes: array<Stroke>;

const HIDDEN_COVER = 0.3;

// In pixels: a dot's dark rim, and how far behind a surface a mark still counts as on it.
const RIM = 1.0;
const ON_SURFACE = 2.0;

// A witness's radius: as a share of its spacing, and the least and the most in pixels.
const DOT_SHARE = 0.17;
const DOT_RADII = vec2f(0.7, 2.5);

// How far beyond the picture's middle a line is cut off, where its edge is 1.
const GUARD = 1.25;

struct Drawn {
  @builtin(position) position: vec4f,
  // Of its two ends.
  @location(0) @interpolate(flat) places: vec4f,
  @location(1) @interpolate(flat) start: vec3f,
  @location(2) @interpolate(flat) end: vec3f,
  // And its radius.
  @location(3) @interpolate(flat) color: vec4f,
}

// The shares of the way between which a line is in the picture. That keeps it ahead of the eye too.
fn partInView(start: vec3f, end: vec3f) -> vec2f {
  let right = view.right / dot(view.right, view.right);
  let up = view.up / dot(view.up, view.up);
  let ahead = select(GUARD * view.forward, vec3f(), view.parallel > 0.0);
  var sides = array(right, -right, up, -up);
  var part = vec2f(0.0, 1.0);
  for (var i = 0u; i < 4u; i++) {
    let room = vec2f(dot(ahead + sides[i], start), dot(ahead + sides[i], end)) + GUARD * view.parallel;
    if all(room < vec2f()) {
      return vec2f(1.0, 0.0);
    }
    let share = room.x / (room.x - room.y);
    part = select(part, vec2f(max(part.x, share), min(part.y, share)), room < vec2f());
  }
  return part;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Drawn {
  let stroke = strokes[index / 6u];
  var drawn = Drawn(vec4f(0.0, 0.0, 0.0, 1.0), vec4f(stroke.start.xy, stroke.end.xy), stroke.start, stroke.end, vec4f());
  if overlay.isFlat == 0u {
    let start = stroke.start + overlay.origin;
    let way = stroke.end - stroke.start;
    let part = partInView(start, start + way);
    if part.x > part.y {
      return drawn;
    }
    drawn.start = start + part.x * way;
    drawn.end = start + part.y * way;
    drawn.places = vec4f(pictured(drawn.start).xy, pictured(drawn.end).xy);
  }
  var radius = 0.5 * stroke.width * overlay.zoom;
  if radius < 0.0 {
    let spacing = -stroke.width / pixelSideAt(length(drawn.start));
    radius = clamp(DOT_SHARE * spacing, DOT_RADII.x * overlay.zoom, DOT_RADII.y * overlay.zoom);
  }
  drawn.color = vec4f(unpack4x8unorm(u32(stroke.color)).bgr, radius);
  let way = drawn.places.zw - drawn.places.xy;
  let along = select(vec2f(1.0, 0.0), normalize(way), dot(way, way) > 1e-6);
  let corner = cornerOf(index);
  let reach = (radius + RIM * overlay.zoom + 1.0) * (corner.x * along + corner.y * vec2f(-along.y, along.x));
  drawn.position = rasterPlaceOf(select(drawn.places.xy, drawn.places.zw, corner.x > 0.0) + reach);
  return drawn;
}

// It is measured from the surface's plane, so that a line on a grazing floor is not taken for hidden.
fn shareSeen(position: vec3f, pixel: vec2u, radius: f32) -> f32 {
  let side = pixelSideAt(length(position));
  if dot(view.section.xyz, position) > view.section.w + side {
    return 0.0;
  }
  let surface = alongPixel(surfaceAt(texelUnder(pixel)), pixel);
  let ray = rayThrough(pixel);
  let towardEye = faceForward(surface.normal, ray.direction, surface.normal);
  let height = dot(position - pointOn(ray, surface.distance), towardEye);
  return select(HIDDEN_COVER, 1.0, surface.slot == NONE || height > -(radius + ON_SURFACE) * side);
}

@fragment
fn fragment(drawn: Drawn) -> @location(0) vec4f {
  let way = drawn.places.zw - drawn.places.xy;
  let offset = drawn.position.xy - drawn.places.xy;
  let share = saturate(dot(offset, way) / max(dot(way, way), 1e-9));
  let outside = length(offset - share * way) - drawn.color.w;
  let core = saturate(0.5 - outside);
  if overlay.isFlat == 1u {
    return vec4f(drawn.color.rgb * core, core);
  }
  let depths = select(vec2f(dot(drawn.start, view.forward), dot(drawn.end, view.forward)), vec2f(1.0), view.parallel > 0.0);
  let position = mix(drawn.start, drawn.end, share * depths.x / max(mix(depths.y, depths.x, share), 1e-9));
  let darkness = select(0.0, 0.55 * saturate(drawn.color.w / overlay.zoom - 1.2), all(drawn.start == drawn.end));
  let rim = darkness * saturate(0.5 + RIM * overlay.zoom - outside);
  return vec4f(drawn.color.rgb * core, max(core, rim)) * shareSeen(position, vec2u(drawn.position.xy), drawn.color.w);
}
