// One buffer of meshes, in the rows that `src/shared/mesh/levels/piece.ts` writes.

@group(0) @binding(20) var<storage, read> page: array<vec4u>;

// Which page that is, and the indirect draw that its triangles go to.
struct Batch {
  page: u32,
  draw: u32,
}

@group(0) @binding(21) var<uniform> batch: Batch;

// A cluster of one placement. The visibility record numbers these, and a triangle within one.
struct Cluster {
  slot: u32,
  address: u32,
  node: u32,
  // The page, above the flags.
  tags: u32,
}

const MIRRORED = 1u;
// Still to be tested: it is new, or the last picture's depths hid it.
const WAITING = 2u;
// Either side of its triangles may be seen, and it has no inside.
const TWO_SIDED = 4u;
const PAGE_SHIFT = 3u;

fn trianglesIn(address: u32) -> u32 {
  return page[address].w & 255u;
}

// The rows of its three vertices, and its material's place in its part's palette.
fn triangleOf(address: u32, triangle: u32) -> vec4u {
  let row = page[address + (page[address].w >> 8u) + triangle / 2u];
  let words = select(row.xy, row.zw, (triangle & 1u) == 1u);
  let vertices = vec3u(words.x & 0xffffu, words.x >> 16u, words.y & 0xffffu);
  return vec4u(address + page[address + 1u].w + vertices, words.y >> 16u);
}

// Also the least corner of the cluster at this row, and at the next row its greatest.
fn positionAt(row: u32) -> vec3f {
  return bitcast<vec3f>(page[row].xyz);
}
