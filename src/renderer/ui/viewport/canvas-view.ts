/** The viewport's canvas. It lives outside React, so that docking it elsewhere keeps its picture. */
import { LARGEST_PICTURE, type Size } from '../../../shared/protocol/messages';
import { OUTPUTS } from '../../frame/targets';
import { Viewer } from '../../frame/viewer';
import { requestDevice } from '../../gpu/device';
import { log, useEditor } from '../store';
import { FramePacer } from './frame-pacer';
import { followPointer } from './pointer-input';

export const canvas = document.createElement('canvas');
canvas.tabIndex = 0;
canvas.setAttribute('aria-label', 'Viewport');

const NO_ADAPTER = {
  title: 'WebGPU is not available here',
  advice:
    'Use a recent Chrome, Chromium or Edge, and update the graphics driver. On Linux, start the ' +
    'editor with "kiln", which passes the flags that WebGPU needs there.',
};

function pixelSize(): Size {
  const side = (css: number): number =>
    Math.min(Math.max(Math.round(css * devicePixelRatio), 1), LARGEST_PICTURE);
  return { width: side(canvas.clientWidth), height: side(canvas.clientHeight) };
}

function describe({
  isFallbackAdapter,
  description,
  vendor,
  architecture,
}: GPUAdapterInfo): string {
  return isFallbackAdapter
    ? 'Software GPU'
    : description || `${vendor} ${architecture}`.trim() || 'GPU';
}

/** Gives nothing, and shows why, if there is no GPU to draw with. */
export async function startCanvasView(): Promise<Viewer | undefined> {
  const device = 'gpu' in navigator ? await requestDevice(navigator.gpu) : undefined;
  if (!device) return void useEditor.setState({ outage: NO_ADAPTER });
  useEditor.setState({ adapter: describe(device.adapterInfo) });
  device.addEventListener('uncapturederror', ({ error }) => log('error', `GPU: ${error.message}`));
  void device.lost.then(({ message }) => {
    useEditor.setState({
      outage: { title: 'The GPU was lost', advice: `${message} Reload the page to go on.` },
    });
  });

  const context = canvas.getContext('webgpu')!;
  context.configure({ device, format: OUTPUTS.picture.format });
  const pacer = new FramePacer(() => {
    // Resizing clears a canvas, so it waits for the frame that fills it again.
    const { width, height } = viewer.state();
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    viewer.draw(context.getCurrentTexture());
    return device.queue.onSubmittedWorkDone();
  });
  const viewer: Viewer = await Viewer.create(device, pixelSize(), {
    onChange({ debugView, grid }) {
      useEditor.setState({ debugView, grid });
      pacer.request();
    },
    onStatus: (status) => useEditor.setState({ status }),
    presented: () => pacer.idle(),
  });
  new ResizeObserver(() => canvas.clientWidth > 0 && viewer.change(pixelSize())).observe(canvas);
  followPointer(canvas, viewer);
  return viewer;
}
