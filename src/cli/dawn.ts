/** WebGPU with no browser: Dawn, on the best GPU there is, or else on Chromium's SwiftShader. */
import { constants } from 'node:os';
import { delimiter, join } from 'node:path';

import { findSwiftShader, SWIFTSHADER_MANIFEST } from '../main/launch/chromium';
import { requestDevice } from '../renderer/gpu/device';
import { Refusal } from '../shared/refusal';

/** glibc's flag that keeps a library loaded after it is closed. Node does not name it. */
const RTLD_NODELETE = 0x1000;

/** Dawn aborts the process if this is collected while a device lives. */
let gpu: GPU | undefined;

/** Lists SwiftShader after the machine's own drivers. It must happen before Dawn first looks. */
function offerSwiftShader(): void {
  const folder = process.platform === 'linux' ? findSwiftShader() : undefined;
  if (!folder) return;
  const manifests = [process.env.VK_ADD_DRIVER_FILES, join(folder, SWIFTSHADER_MANIFEST)];
  process.env.VK_ADD_DRIVER_FILES = manifests.filter(Boolean).join(delimiter);
  try {
    // A machine with no GPU often has no Vulkan loader either. Once Chromium's is in the process,
    // Dawn's request for one by name finds it.
    process.dlopen(
      { exports: {} },
      join(folder, 'libvulkan.so.1'),
      constants.dlopen.RTLD_NOW | RTLD_NODELETE,
    );
  } catch {
    // Node objects that it is no addon, after loading it. If it is missing, the system's may do.
  }
}

let isPaced = false;

/**
 * Dawn waits for the GPU by asking it again from the global `setImmediate`, which takes a whole core
 * from a software GPU. So its callback, which is native and has no name or parameter, gets a timer.
 */
function pacePolling(): void {
  if (isPaced) return;
  isPaced = true;
  globalThis.setImmediate = new Proxy(setImmediate, {
    apply(immediate, self, args: Parameters<typeof setImmediate>) {
      const [{ name, length }] = args;
      const isPoll = name === '' && length === 0 && String(args[0]).endsWith('[native code] }');
      return Reflect.apply(isPoll ? setTimeout : immediate, self, args) as unknown;
    },
  });
}

export async function dawnDevice(): Promise<GPUDevice> {
  if (!gpu) {
    offerSwiftShader();
    const { create, globals } = await import('webgpu');
    Object.assign(globalThis, globals);
    gpu = create(['disable-dawn-features=timestamp_quantization']);
  }
  const device = await requestDevice(gpu);
  if (device?.adapterInfo.isFallbackAdapter) pacePolling();
  if (device) return device;
  throw new Refusal(
    'no WebGPU adapter was found. Install a Vulkan driver for your GPU, or install Chromium ' +
      '(on Debian: apt install chromium), whose SwiftShader renders without one. ' +
      `If SwiftShader is elsewhere, set KILN_SWIFTSHADER to the folder with ${SWIFTSHADER_MANIFEST}.`,
  );
}
