/**
 * Near an acute tip or edge, a sample can lie in the solid while the lattice shows no link from it
 * to the rest. It would become a loose speck, or in a crevice a sealed bubble. The field tells such
 * a crumb from a small thing that really stands alone: from a crumb, the solid runs on.
 */
import { CRUMB_REACH } from '../generated/layout';
import * as field from './field';
import * as samples from './samples';

/** Stands for the squared length of the offsets that rays follow: any, out to `CRUMB_REACH`. */
const OUTWARD = 0;

/** Whether the sample's sign holds at `steps` even steps along some whole offset. */
function runsOn(sample: i32, squaredLength: i32, steps: i32): bool {
  const most = squaredLength === OUTWARD ? 2 : 1;
  let points = 0;
  for (let z = -most; z <= most; z++) {
    for (let y = -most; y <= most; y++) {
      for (let x = -most; x <= most; x++) {
        const squared = x * x + y * y + z * z;
        if (squared === 0 || (squaredLength !== OUTWARD && squared !== squaredLength)) continue;
        const whole = squaredLength === OUTWARD ? CRUMB_REACH / sqrt(f64(squared)) : 1;
        for (let step = 1; step <= steps; step++) {
          const share = (whole * step) / steps;
          samples.place(points++, sample, share * x, share * y, share * z);
        }
      }
    }
  }
  field.askDistances(points);
  const inside = samples.value(sample) < 0;
  for (let ray = 0; ray < points; ray += steps) {
    let step = 0;
    while (step < steps && samples.answer(ray + step) < 0 === inside) step++;
    if (step === steps) return true;
  }
  return false;
}

/** It asks the field alone, so every brick that shares the sample gets the same answer. */
export function isCrumb(sample: i32): bool {
  const isLinked = runsOn(sample, 1, 1) || runsOn(sample, 2, 2);
  return !isLinked && runsOn(sample, OUTWARD, 3);
}
