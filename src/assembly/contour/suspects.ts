/** Finds the samples at which the field dips towards zero and rises again, as it does beside a thin feature. */
import { BAND, DISTANCES, LAYER, SIDE } from '../generated/layout';
import { addSuspect } from './passages';
import * as samples from './samples';
import { findWeld } from './welds';

/**
 * A bit for each of four samples that is within the band, and nearer to zero than its neighbours
 * along an axis. Within one sign, floats are ordered as their bits are.
 */
function hollows(first: i32, stride: i32, band: v128): i32 {
  const at = DISTANCES + 4 * first;
  const sign = v128.and(v128.load(at), i32x4.splat(1 << 31));
  const own = v128.xor(v128.load(at), sign);
  const before = v128.xor(v128.load(at - 4 * stride), sign);
  const after = v128.xor(v128.load(at + 4 * stride), sign);
  const rises = v128.and(i32x4.gt_s(i32x4.max_s(before, after), own), i32x4.lt_s(own, band));
  return i32x4.bitmask(v128.andnot(rises, i32x4.lt_s(i32x4.min_s(before, after), own)));
}

/** Whether it dips so steeply that it may cross zero nearby. */
function isSteep(sample: i32, stride: i32): bool {
  const height = abs(samples.value(sample));
  const rim = max(abs(samples.value(sample - stride)), abs(samples.value(sample + stride)));
  return height < 1.5 * (rim - height);
}

/** @param hollow Bit `4·axis` is set where the sample is a hollow along that axis. */
function judge(sample: i32, hollow: i32): void {
  let isSuspect = false;
  const isInside = samples.value(sample) < 0;
  for (let axis = 0; axis < 3; axis++) {
    const stride = samples.stride(axis);
    if (((hollow >> (4 * axis)) & 1) === 0 || !isSteep(sample, stride)) continue;
    isSuspect = true;
    if (!isInside) break;
    findWeld(sample, sample - stride);
    findWeld(sample, sample + stride);
  }
  if (isSuspect) addSuspect(sample);
}

/** Adds those of the brick's own samples at which the field dips, and the welds beside them. */
export function findSuspects(): void {
  const band = f32x4.splat(f32(BAND * samples.cell));
  for (let z = 1; z < SIDE - 1; z++) {
    for (let y = 1; y < SIDE - 1; y++) {
      for (let x = 1; x < SIDE - 1; x += 4) {
        const first = x + SIDE * y + LAYER * z;
        const hollow =
          hollows(first, 1, band) |
          (hollows(first, SIDE, band) << 4) |
          (hollows(first, LAYER, band) << 8);
        if (hollow === 0) continue;
        for (let lane = 0; lane < 4; lane++)
          if ((hollow >> lane) & 0x111) judge(first + lane, hollow >> lane);
      }
    }
  }
}
