/** Holds a view's bounced light against the path tracer's. */
import type { Viewer } from '../../src/renderer/frame/viewer';
import { linearOfStored } from '../../src/shared/document/color';
import type { ExposureFacts } from '../../src/shared/protocol/features';
import type { Picture } from '../../src/shared/protocol/messages';

interface View {
  readonly viewer: Pick<Viewer, 'capture' | 'featureFacts'>;
  run(text: string): Promise<unknown>;
}

/** With these, a picture's bytes are its nits times one number. */
export const LINEAR = {
  exposure: { ev: 15, tone: 'none', local: 0, sharpen: 0 },
  bloom: { enabled: false },
};

/** What the picture's mean is exposed to: far enough from white, and from the steps of black. */
const MEAN = 0.1;

const LIGHT_OF_BYTE = Float64Array.from({ length: 256 }, (_, byte) => linearOfStored(byte / 255));

export function lightOf({ rgba }: Picture): number[] {
  return Array.from(rgba, (byte) => LIGHT_OF_BYTE[byte]).filter((_, i) => i % 4 < 3);
}

export function sumOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** The summed absolute error over the second's sum. */
export function errorBetween(shown: Picture, truth: Picture): number {
  let [error, sum] = [0, 0];
  for (let i = 0; i < truth.rgba.length; i += i % 4 === 2 ? 2 : 1) {
    const right = LIGHT_OF_BYTE[truth.rgba[i]];
    error += Math.abs(LIGHT_OF_BYTE[shown.rgba[i]] - right);
    sum += right;
  }
  return error / sum;
}

/** It leaves the view showing bounced light alone, at a fixed exposure. The world must have `LINEAR` for its `render`. */
export async function exposeIndirect(view: View): Promise<void> {
  await view.run('world.debug-view indirect; world.unset /render/exposure ev');
  const light = lightOf(await view.viewer.capture());
  const { ev } = view.viewer.featureFacts('exposure').details as ExposureFacts;
  await view.run(
    `world.set /render/exposure ev ${ev! + Math.log2(sumOf(light) / (MEAN * light.length))}`,
  );
}

/** Likewise. It throws if white cuts off more than one value in a hundred, which would hide errors. */
export async function referenceOf(view: View, paths: number): Promise<Picture> {
  await exposeIndirect(view);
  await view.run(`world.reference on ${paths}`);
  const truth = await view.viewer.capture();
  await view.run('world.reference auto');
  const light = lightOf(truth);
  if (light.filter((value) => value === 1).length > light.length / 100)
    throw new Error('the reference is overexposed');
  return truth;
}
