/**
 * SwiftShader takes seconds over the pipelines of each new device, and Dawn compiles one again only if
 * the device has none like it. So a page that stays open holds a device with all that was compiled on
 * it, and lends it to each editor that it opens. The editor's page, with all its state, is new each time.
 */

/** Runs in the lender. */
function offerDevice() {
  const compiled = [];
  const borrowed = [];
  let kept, onLost;

  function note(device, list, methods) {
    for (const method of methods) {
      const create = device[method].bind(device);
      device[method] = (descriptor) => list[list.push(create(descriptor)) - 1];
    }
  }

  async function newDevice(descriptor) {
    const adapter = await navigator.gpu.requestAdapter();
    const device = await adapter.requestDevice(descriptor);
    note(device, borrowed, ['createBuffer', 'createTexture', 'createQuerySet']);
    note(device, compiled, [
      'createShaderModule',
      'createComputePipeline',
      'createComputePipelineAsync',
      'createRenderPipeline',
      'createRenderPipelineAsync',
    ]);
    void device.lost.then((info) => {
      kept = undefined;
      compiled.length = 0;
      onLost(info);
    });
    return device;
  }

  window.lendDevice = async (descriptor) => {
    if (kept) kept.onuncapturederror = null;
    await kept?.queue.onSubmittedWorkDone();
    for (const resource of borrowed.splice(0)) resource.destroy();
    kept ??= await newDevice(descriptor);
    // The device's own promise would keep alive every page that has waited for it.
    const lost = new Promise((resolve) => (onLost = resolve));
    return Object.defineProperty(kept, 'lost', { value: lost, configurable: true });
  };
}

/** Runs in each page before its scripts. Only the view's first device is lent. */
function borrowDevice() {
  if (!window.opener?.lendDevice) return;
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = (descriptor) => {
    GPUAdapter.prototype.requestDevice = requestDevice;
    return window.opener.lendDevice(descriptor);
  };
}

export async function openLender(context) {
  await context.addInitScript(borrowDevice);
  const lender = await context.newPage();
  return {
    /** Only pages of one origin can share a device, so each server asks for the port of the last. */
    port: () => new URL(lender.url()).port || '0',
    /** A blank page, which borrows once it has gone to this address. */
    async pageFor(address) {
      const root = new URL('/', address).href;
      if (lender.url() !== root) {
        // The server's refusal is a page of its origin with no script.
        await lender.goto(root);
        await lender.evaluate(offerDevice);
      }
      const [page] = await Promise.all([
        lender.waitForEvent('popup'),
        lender.evaluate(() => void window.open()),
      ]);
      return page;
    },
  };
}
