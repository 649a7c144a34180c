// The pictures of a batch of screens. WGSL has no array of textures, and they differ in size.
import package::faces::picture::{Footprint, Seen, seenIn};

@group(0) @binding(340) var pictureA: texture_2d<f32>;
@group(0) @binding(341) var pictureB: texture_2d<f32>;
@group(0) @binding(342) var pictureC: texture_2d<f32>;
@group(0) @binding(343) var pictureD: texture_2d<f32>;
@group(0) @binding(344) var pictureE: texture_2d<f32>;
@group(0) @binding(345) var pictureF: texture_2d<f32>;
@group(0) @binding(346) var pictureG: texture_2d<f32>;
@group(0) @binding(347) var pictureH: texture_2d<f32>;
@group(0) @binding(348) var pictureI: texture_2d<f32>;
@group(0) @binding(349) var pictureJ: texture_2d<f32>;
@group(0) @binding(350) var pictureK: texture_2d<f32>;
@group(0) @binding(351) var pictureL: texture_2d<f32>;

// `which` counts from A.
fn seenAmong(which: u32, footprint: Footprint, most: u32) -> Seen {
  switch which {
    case 0u: { return seenIn(pictureA, footprint, most); }
    case 1u: { return seenIn(pictureB, footprint, most); }
    case 2u: { return seenIn(pictureC, footprint, most); }
    case 3u: { return seenIn(pictureD, footprint, most); }
    case 4u: { return seenIn(pictureE, footprint, most); }
    case 5u: { return seenIn(pictureF, footprint, most); }
    case 6u: { return seenIn(pictureG, footprint, most); }
    case 7u: { return seenIn(pictureH, footprint, most); }
    case 8u: { return seenIn(pictureI, footprint, most); }
    case 9u: { return seenIn(pictureJ, footprint, most); }
    case 10u: { return seenIn(pictureK, footprint, most); }
    default: { return seenIn(pictureL, footprint, most); }
  }
}
