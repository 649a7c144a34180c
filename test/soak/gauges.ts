/** Memory, measured from outside the code under test. */
import { setTimeout as delay } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

import { onTestFinished } from 'vitest';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

export async function collectGarbage() {
  // Native objects let go of their memory a turn after they are collected.
  for (let pass = 0; pass < 2; pass++) await delay(5).then(collect);
}

/** Gives a method another body until the test ends. A spy would keep every call's arguments alive. */
export function around(owner, name, body) {
  const original = owner[name];
  owner[name] = function (...args) {
    return body(() => original.apply(this, args), this, ...args);
  };
  onTestFinished(() => void (owner[name] = original));
}

/**
 * Follows every buffer and texture from now on. Gives a function that measures, in MB or as a count,
 * what the process holds and what is neither destroyed nor collected on a device.
 */
export function memoryGauge() {
  let made = [];
  const destroyed = new WeakSet();
  for (const [maker, type] of [
    ['createBuffer', GPUBuffer],
    ['createTexture', GPUTexture],
  ]) {
    around(GPUDevice.prototype, maker, (make, device) => {
      const thing = make();
      made.push([new WeakRef(thing), new WeakRef(device)]);
      return thing;
    });
    around(type.prototype, 'destroy', (destroy, thing) => destroyed.add(thing) && destroy());
  }
  return async (device) => {
    await collectGarbage();
    made = made.filter(([thing]) => thing.deref() && !destroyed.has(thing.deref()));
    const live = made
      .filter(([, owner]) => owner.deref() === device)
      .map(([thing]) => thing.deref());
    const sum = (of) => live.reduce((total, thing) => total + (of(thing) || 0), 0) / 2 ** 20;
    const { heapUsed, arrayBuffers, rss } = process.memoryUsage();
    return {
      heap: heapUsed / 2 ** 20,
      arrays: arrayBuffers / 2 ** 20,
      resident: rss / 2 ** 20,
      gpuObjects: live.length,
      gpuBuffers: sum(({ size }) => size),
      gpuMegatexels: sum(
        ({ width, height, depthOrArrayLayers }) => width * height * depthOrArrayLayers,
      ),
    };
  };
}
