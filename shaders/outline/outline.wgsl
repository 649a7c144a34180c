// Lines around what is selected or under the pointer. Where the selection is hidden, they are fainter.
import package::generated::host::{LOOSE, NONE};
import package::glass::front::frontWordsAt;
import package::scene::scene::records;
import package::surface::shown::texelUnder;
import package::view::view::view;

const SELECTED = vec3f(1.0, 0.58, 0.2);
const HOVERED = vec3f(1.0, 0.95, 0.85);

struct Marks {
  // A placement's id, or NONE.
  hovered: u32,
  // In pixels. Zero where nothing is marked.
  width: f32,
  // Whether `hiddenParts` was drawn.
  seesThrough: u32,
}

@group(0) @binding(80) var<uniform> marks: Marks;
@group(0) @binding(81) var hiddenParts: texture_2d<f32>;

// 1 or 0 for each of: selected and seen, hovered, and selected whether seen or not.
// A record is selected when it has a command slot.
fn marksAt(pixel: vec2u) -> vec3f {
  let texel = texelUnder(pixel);
  let slot = frontWordsAt(texel).x;
  let isSelected = LOOSE > slot && records[slot].commandSlot != NONE;
  let isHovered = LOOSE > slot && records[slot].objectId == marks.hovered;
  let isBehind = marks.seesThrough == 1u && textureLoad(hiddenParts, texel, 0).x > 0.0;
  return vec3f(vec3(isSelected, isHovered, isSelected || isBehind));
}

// A colour and its cover.
fn outlineAt(pixel: vec2u) -> vec4f {
  if marks.width == 0.0 {
    return vec4f();
  }
  var around = vec3f();
  for (var tap = 0u; tap < 8u; tap++) {
    let turn = f32(tap) * radians(45.0);
    let place = vec2f(pixel) + round(marks.width * vec2f(cos(turn), sin(turn)));
    around += marksAt(vec2u(clamp(place, vec2f(0.0), view.size - 1.0)));
  }
  // More taps land inside the nearer the edge is, which smooths the line's outer side.
  let cover = saturate(around / 2.5) * (1.0 - marksAt(pixel));
  let selected = max(cover.x, 0.45 * cover.z);
  return select(vec4f(HOVERED, 0.7 * cover.y), vec4f(SELECTED, selected), selected > 0.5 * cover.y);
}
