// Fills the rows of the slices and the tiles. A workgroup makes one block of one row.
import package::generated::host::LAMP_SLICES;
import package::lighting::beam::{Beam, beamOf, farthestAlong, lampTally, reachesInto};
import package::lighting::clusters::{clustering, sliceAt, WORD_BITS};
import package::lighting::lights::{lampOrder, lights};

@group(0) @binding(101) var<storage, read> lampsInView: array<u32>;
@group(0) @binding(102) var<storage, read_write> lampMasksOut: array<u32>;

var<workgroup> filledWords: atomic<u32>;
var<workgroup> bitsSet: atomic<u32>;

fn isInRow(beam: Beam, row: u32) -> bool {
  if row < LAMP_SLICES {
    return sliceAt(-farthestAlong(beam, vec3f(0.0, 0.0, -1.0))) <= row && row <= sliceAt(farthestAlong(beam, vec3f(0.0, 0.0, 1.0)));
  }
  let tile = vec2u((row - LAMP_SLICES) % clustering.tiles.x, (row - LAMP_SLICES) / clustering.tiles.x);
  let half = 1.0 / vec2f(clustering.tiles);
  return reachesInto(beam, (2.0 * vec2f(tile) + 1.0) * half - 1.0, half);
}

@compute @workgroup_size(WORD_BITS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let word = group.y * WORD_BITS + lane;
  var bits = 0u;
  for (var left = lampsInView[word]; left != 0u; left &= left - 1u) {
    let bit = firstTrailingBit(left);
    bits |= u32(isInRow(beamOf(lights[lampOrder[word * WORD_BITS + bit]]), group.x)) << bit;
  }
  let start = group.x * clustering.stride;
  if bits != 0u {
    // An empty word is never read.
    lampMasksOut[start + clustering.blocks + word] = bits;
    atomicOr(&filledWords, 1u << lane);
    atomicAdd(&bitsSet, countOneBits(bits));
  }
  workgroupBarrier();
  if lane == 0u {
    lampMasksOut[start + group.y] = atomicLoad(&filledWords);
    if group.x >= LAMP_SLICES {
      atomicAdd(&lampTally.inTiles, atomicLoad(&bitsSet));
    }
  }
}
