/** Finds where the mesh joins two samples of solid although open space lies between them. */
import { WELD } from '../generated/layout';
import * as field from './field';
import * as flaws from './flaws';
import * as samples from './samples';

const PROBES = 8;

/** Looks along the straight way between two samples that are inside, and adds a weld if it leaves the solid. */
export function findWeld(from: i32, to: i32): void {
  const x = f64(samples.coordinate(to, 0) - samples.coordinate(from, 0));
  const y = f64(samples.coordinate(to, 1) - samples.coordinate(from, 1));
  const z = f64(samples.coordinate(to, 2) - samples.coordinate(from, 2));
  const length = sqrt(x * x + y * y + z * z);
  // As shares of the way. Each sample's depth vouches for the stretch next to it.
  const start = -samples.value(from) / length;
  const step = (1 + samples.value(to) / length - start) / PROBES;
  if (!(step > 0)) return;
  for (let i = 0; i < PROBES; i++) {
    const share = start + (f64(i) + 0.5) * step;
    samples.place(i, from, share * x, share * y, share * z);
  }
  field.askDistances(PROBES);

  let first = 0;
  while (first < PROBES && samples.answer(first) <= 0) first++;
  if (first === PROBES) return;
  let last = first;
  while (last + 1 < PROBES && samples.answer(last + 1) > 0) last++;
  const near = start + (f64(first) + 0.1) * step;
  const far = start + (f64(last) + 0.9) * step;
  flaws.begin(WELD);
  flaws.writePlace(from, near * x, near * y, near * z);
  flaws.writePlace(from, far * x, far * y, far * z);
}
