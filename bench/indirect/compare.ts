/** Holds a view's bounced light against the path tracer's. */
import { linearOfStored } from '../../src/shared/document/color';
import type { Picture } from '../../src/shared/protocol/messages';

interface View {
  readonly viewer: { capture(): Promise<Picture> };
  run(text: string): Promise<unknown>;
}

/** With these, a picture's bytes are its nits times one number. */
export const LINEAR = {
  exposure: { tone: 'none', local: 0, sharpen: 0 },
  bloom: { enabled: false },
};

/** What the picture's mean is exposed to: far enough from white, and from the steps of black. */
const MEAN = 0.1;

export function lightOf({ rgba }: Picture): number[] {
  return Array.from(rgba, (byte) => linearOfStored(byte / 255)).filter((_, i) => i % 4 < 3);
}

export function sumOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

export function errorBetween(shown: Picture, truth: Picture): number {
  const [ours, right] = [lightOf(shown), lightOf(truth)];
  return sumOf(ours.map((value, i) => Math.abs(value - right[i]))) / sumOf(right);
}

/** It leaves the view showing bounced light alone. */
export async function exposeIndirect(view: View): Promise<void> {
  await view.run('world.debug-view indirect; world.set /render/exposure compensation 0');
  const light = lightOf(await view.viewer.capture());
  await view.run(
    `world.set /render/exposure compensation ${Math.log2((MEAN * light.length) / sumOf(light))}`,
  );
}

export interface Comparison {
  readonly shown: Picture;
  readonly truth: Picture;
  /** The summed absolute error over the reference's sum, and our sum over that. */
  readonly error: number;
  readonly ratio: number;
  /** The share of the reference's values that white has cut off. */
  readonly clipped: number;
}

/** The world must have `LINEAR` for its `render`. */
export async function compare(view: View, paths: number): Promise<Comparison> {
  await exposeIndirect(view);
  const shown = await view.viewer.capture();
  await view.run(`world.reference on ${paths}`);
  const truth = await view.viewer.capture();
  await view.run('world.reference auto');
  const right = lightOf(truth);
  const clipped = right.filter((value) => value === 1).length / right.length;
  return {
    shown,
    truth,
    error: errorBetween(shown, truth),
    ratio: sumOf(lightOf(shown)) / sumOf(right),
    clipped,
  };
}
