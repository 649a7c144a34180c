/** The Earth's air, which the sky's tables and the sun's colour both follow from. Lengths are in km. */
import { perAxis, scaled, type Vector } from '../geometry/vector';

/**
 * Coefficients are per km where each part is densest, and averaged over sunlight as each sRGB
 * primary weighs it: three single wavelengths would turn twilight purple.
 */
export const AIR = {
  groundRadius: 6360,
  topRadius: 6460,
  rayleigh: [7.22e-3, 13.76e-3, 32.46e-3],
  rayleighHeight: 8,
  mieHeight: 1.2,
  ozone: [2.47e-3, 1.79e-3, 0],
  /** Ozone thins evenly to nothing, this far above and below its peak. */
  ozonePeak: 25,
  ozoneReach: 15,
} as const;

/** Fine dust takes a little more blue than red. */
const MIE_HUE: Vector = [0.89, 1.01, 1.19];
const MIE = { clearest: 0.004, haziest: 0.6 };

const STEPS = 48;

/** What dust and droplets take out of a ray at the ground, per km. */
export function mieOf(haze: number): Vector {
  return scaled(MIE_HUE, MIE.clearest * (MIE.haziest / MIE.clearest) ** haze);
}

/** The share of light from space that reaches the ground, at this sine of elevation. */
export function transmittanceOf(haze: number, rise: number): Vector {
  const ahead = AIR.groundRadius * Math.max(rise, 0);
  const length = Math.sqrt(ahead ** 2 + AIR.topRadius ** 2 - AIR.groundRadius ** 2) - ahead;
  let [gas, dust, ozone] = [0, 0, 0];
  for (let i = 0; i < STEPS; i++) {
    const share = (i + 0.5) / STEPS;
    const [along, step] = [length * share ** 2, (2 * length * share) / STEPS];
    const height =
      Math.sqrt(AIR.groundRadius ** 2 + along * (along + 2 * ahead)) - AIR.groundRadius;
    gas += step * Math.exp(-height / AIR.rayleighHeight);
    dust += step * Math.exp(-height / AIR.mieHeight);
    ozone += step * Math.max(1 - Math.abs(height - AIR.ozonePeak) / AIR.ozoneReach, 0);
  }
  const mie = mieOf(haze);
  return perAxis((i) => Math.exp(-gas * AIR.rayleigh[i] - dust * mie[i] - ozone * AIR.ozone[i]));
}
