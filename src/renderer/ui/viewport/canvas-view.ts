/** Draws the view into the viewport's canvas. */
import { LARGEST_PICTURE, type Size } from '../../../shared/protocol/messages';
import { describeFault, type ShaderStatus } from '../../../shared/protocol/shaders';
import { PICTURE_FORMAT } from '../../frame/constants';
import { Viewer } from '../../frame/viewer';
import { requestDevice } from '../../gpu/device';
import { connection } from '../connection';
import { useDocument } from '../document';
import { followPlay } from '../play/play-input';
import { aim, notePoses } from '../play/play-store';
import { log, useEditor } from '../store';
import { followCrosshair } from '../views/pane-pointer';
import { canvas } from './canvas';
import { FramePacer } from './frame-pacer';
import { followKeys } from './key-input';
import { followPointer } from './pointer-input';
import { openVideo } from './video-reader';
import { useViewport } from './view-store';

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

function fit(viewer: Viewer): void {
  if (canvas.clientWidth > 0) viewer.change(pixelSize());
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

function adopt(device: GPUDevice): void {
  canvas
    .getContext('webgpu')!
    .configure({ device, format: PICTURE_FORMAT, usage: GPUTextureUsage.STORAGE_BINDING });
  useEditor.setState({ adapter: describe(device.adapterInfo) });
}

/** A fault that repeats with every frame is said once. */
function logOnce(text: string): void {
  if (
    !useEditor
      .getState()
      .log.slice(-8)
      .some((entry) => entry.text === text)
  )
    log('error', text);
}

function showShaders(shaders: ShaderStatus): void {
  useViewport.setState({ shaders });
  for (const fault of shaders.faults) logOnce(describeFault(fault));
  if (shaders.recompiled.length > 0) log('answer', `recompiled ${shaders.recompiled.join(', ')}`);
}

/** For `npm run bench:start`. */
function markOnce(name: string): void {
  if (performance.getEntriesByName(name).length === 0) performance.mark(name);
}

async function drawFrame(viewer: Viewer): Promise<void> {
  // Resizing clears a canvas, so it waits for the frame that fills it again.
  const { width, height } = viewer.state();
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  await viewer.draw(canvas.getContext('webgpu')!.getCurrentTexture());
}

/** Gives nothing, and shows why, if there is no GPU to draw with. */
export function startCanvasView(device: GPUDevice | undefined): Viewer | undefined {
  if (!device) return void useEditor.setState({ outage: NO_ADAPTER });
  adopt(device);

  const pacer = new FramePacer(
    () => drawFrame(viewer),
    () => viewer.need,
  );
  const viewer: Viewer = new Viewer(device, pixelSize(), {
    requestDevice: () => requestDevice(navigator.gpu),
    openVideo,
    async onRebuilt(next, cause) {
      log('error', `The GPU was lost, and the view has been rebuilt. ${cause}`);
      adopt(next);
      await (await connection).host.hello('lost');
    },
    onGone: (cause) =>
      useEditor.setState({
        outage: {
          title: 'The GPU was lost',
          advice: `${cause} Reload the page to go on. Your edits are kept.`,
        },
      }),
    onError: (message) => logOnce(`GPU: ${message}`),
    onChange(view) {
      if (useEditor.getState().grid !== view.grid) useEditor.setState({ grid: view.grid });
      useViewport.setState({ view });
      pacer.request();
    },
    onNews: () => pacer.request(),
    onRecords: () =>
      useViewport.setState(({ records }) => ({ records: records + 1, picked: undefined })),
    onMeshes(awaited) {
      if (awaited === 'nothing') markOnce('meshes uploaded');
      useViewport.setState(({ meshes }) => ({ meshes: meshes + 1 }));
    },
    onStatus: (status) => useEditor.setState({ status }),
    onShaders: showShaders,
    sampleSlice: async (request) => (await connection).host.slice(request),
    onSlice: (slice) => useViewport.setState({ slice }),
    diagnose: async (request) => (await connection).host.diagnose(request),
    onEvidence(diagnosis) {
      useViewport.setState({ diagnosis });
      if (diagnosis.refusal) logOnce(`There is no diagnosis: ${diagnosis.refusal}`);
    },
    onReading(reading) {
      if (reading.shaded) useViewport.setState({ reading });
    },
    onPoses: notePoses,
    aim,
    presented: () => pacer.idle(),
  });
  // A software GPU would spend all its time on a screen that plays.
  if (device.adapterInfo.isFallbackAdapter) viewer.change({ clock: { from: 0, runs: false } });
  useViewport.setState({ viewer, view: viewer.state() });
  useDocument.subscribe(({ selection }, before) => {
    if (selection !== before.selection) viewer.change({ selected: selection.placements });
  });
  new ResizeObserver(() => fit(viewer)).observe(canvas);
  followPointer(viewer);
  followKeys();
  followPlay();
  followCrosshair();
  return viewer;
}

/** Once the canvas is in the page. A world may arrive, and be framed, before any observer hears of its size. */
export function showCanvasView(viewer: Viewer): void {
  fit(viewer);
  markOnce('page running');
}
