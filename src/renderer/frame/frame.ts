import { NO_ID } from '../../shared/document/schema';
import type { Mesh } from '../../shared/mesh/chunk';
import type {
  Picture,
  Pixel,
  Scene,
  ShownMesh,
  Size,
  ViewState,
} from '../../shared/protocol/messages';
import {
  bindInOrder,
  bufferWith,
  layoutInOrder,
  readTexels,
  STORAGE,
  UNIFORM,
} from '../gpu/buffers';
import { checked } from '../gpu/device';
import type { Shaders } from '../gpu/shaders';
import { gridPass } from './grid/grid';
import { exposureOf, type Lighting, lightingOf } from './lighting/lighting';
import { SunShadow } from './shadow/sun-shadow';
import { skyPass } from './sky/sky';
import { Creations } from './surface/creations';
import { surfacePass } from './surface/surface';
import { DEPTH_FORMAT, type Draw, type Output, OUTPUTS } from './targets';
import { viewUniform } from './view-uniform';

/** What follows from a scene, and lasts until the next. */
interface Lit {
  readonly lighting: Lighting;
  readonly exposure: number;
  readonly buffers: readonly GPUBuffer[];
  readonly bindings: GPUBindGroup;
}

/** Draws baked meshes under a scene's light. It never evaluates the field. */
export class Frame {
  readonly creations: Creations;

  private readonly layout: GPUBindGroupLayout;
  private readonly view: GPUBuffer;
  private readonly shadow: SunShadow;
  private readonly passes: Readonly<Record<'surface' | 'sky' | 'grid', Draw>>;
  /** Attachments that are kept from frame to frame while the size stays. */
  private readonly scratch = new Map<string, GPUTexture>();
  private lit!: Lit;

  constructor(
    private readonly device: GPUDevice,
    private readonly shaders: Shaders,
    scene: Scene,
  ) {
    const shadowBindings = [
      UNIFORM,
      { texture: { sampleType: 'depth' } },
      { sampler: { type: 'comparison' } },
    ] as const;
    this.layout = layoutInOrder(device, 'frame', [UNIFORM, UNIFORM, STORAGE, ...shadowBindings]);
    this.view = bufferWith(device, 'view', GPUBufferUsage.UNIFORM, shaders.pack('View'));
    this.creations = new Creations(device, shaders);
    this.shadow = new SunShadow(device, shaders, this.creations);
    const screenLayout = device.createPipelineLayout({ bindGroupLayouts: [this.layout] });
    this.passes = {
      surface: surfacePass(device, shaders.modules.surface, this.layout, this.creations),
      sky: skyPass(device, shaders.modules.sky, screenLayout),
      grid: gridPass(device, shaders.modules.grid, screenLayout),
    };
    this.show(scene, []);
  }

  show(scene: Scene, meshes: readonly ShownMesh[]): void {
    const { device, shaders } = this;
    this.creations.set(scene, meshes);
    this.shadow.invalidate();
    const lighting = lightingOf(scene);
    const { sky, lights } = lighting;
    const buffers = [
      bufferWith(
        device,
        'lighting',
        GPUBufferUsage.UNIFORM,
        shaders.pack('Lighting', [{ ...sky, lightCount: lights.length }]),
      ),
      bufferWith(device, 'lights', GPUBufferUsage.STORAGE, shaders.pack('Light', lights)),
    ];
    this.lit?.buffers.forEach((buffer) => buffer.destroy());
    this.lit = {
      lighting,
      exposure: exposureOf(lighting, scene, this.creations.bounds),
      buffers,
      bindings: bindInOrder(device, this.layout, [this.view, ...buffers, ...this.shadow.resources]),
    };
  }

  addChunks(bake: number, chunks: readonly Mesh[]): void {
    this.creations.meshes.add(bake, chunks);
    this.shadow.invalidate();
  }

  /** @param target In the picture's format, and of the state's size. */
  draw(target: GPUTexture, state: ViewState): void {
    const { surface, sky, grid } = this.passes;
    const draws =
      state.debugView === 'off' ? [surface, sky, ...(state.grid ? [grid] : [])] : [surface];
    const view = this.attachment('picture', OUTPUTS.picture.format, state);
    this.submit('picture', { view, resolveTarget: target, storeOp: 'discard' }, state, draws);
  }

  async capture(state: ViewState): Promise<Picture> {
    const { width, height } = state;
    const texture = await this.drawnInto('picture', state, (target) =>
      this.draw(target, { ...state, grid: false }),
    );
    const rgba = await readTexels(this.device, { texture }, state, 4).finally(() =>
      texture.destroy(),
    );
    return { width, height, rgba };
  }

  async pixel(state: ViewState, x: number, y: number): Promise<Pixel> {
    const onePixel: Draw = (pass) => pass.setScissorRect(x, y, 1, 1);
    const draws = [onePixel, this.passes.surface, this.passes.sky];
    const texture = await this.drawnInto('probe', state, (view) =>
      this.submit('probe', { view, storeOp: 'store' }, state, draws),
    );
    const texel = await readTexels(
      this.device,
      { texture, origin: [x, y] },
      { width: 1, height: 1 },
      16,
    ).finally(() => texture.destroy());
    const [[id], [, depth, luminance]] = [
      new Uint32Array(texel.buffer),
      new Float32Array(texel.buffer),
    ];
    return id === NO_ID ? { id: null, depth: null, luminance } : { id, depth, luminance };
  }

  private drawnInto(
    output: Output,
    { width, height }: Size,
    draw: (target: GPUTexture) => void,
  ): Promise<GPUTexture> {
    return checked(this.device, () => {
      const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
      const target = this.device.createTexture({
        label: output,
        size: [width, height],
        format: OUTPUTS[output].format,
        usage,
      });
      draw(target);
      return target;
    });
  }

  private submit(
    output: Output,
    color: Omit<GPURenderPassColorAttachment, 'loadOp'>,
    state: ViewState,
    draws: readonly Draw[],
  ): void {
    const { device, lit } = this;
    const uniform = viewUniform(state, lit.exposure, this.creations.bounds);
    device.queue.writeBuffer(this.view, 0, this.shaders.pack('View', [uniform]));
    const encoder = device.createCommandEncoder();
    this.shadow.update(encoder, lit.lighting.sunDirection, state.pose);
    const pass = encoder.beginRenderPass({
      label: output,
      colorAttachments: [{ ...color, loadOp: 'clear', clearValue: [0, 0, 0, 1] }],
      depthStencilAttachment: {
        view: this.attachment(output, DEPTH_FORMAT, state),
        depthClearValue: 0,
        depthLoadOp: 'clear',
        depthStoreOp: 'discard',
      },
    });
    pass.setBindGroup(0, lit.bindings);
    for (const draw of draws) draw(pass, output);
    pass.end();
    device.queue.submit([encoder.finish()]);
  }

  private attachment(
    output: Output,
    format: GPUTextureFormat,
    { width, height }: Size,
  ): GPUTexture {
    const label = `${output} ${format}`;
    const kept = this.scratch.get(label);
    if (kept?.width === width && kept.height === height) return kept;
    kept?.destroy();
    const [usage, sampleCount] = [GPUTextureUsage.RENDER_ATTACHMENT, OUTPUTS[output].samples];
    const texture = this.device.createTexture({
      label,
      size: [width, height],
      format,
      sampleCount,
      usage,
    });
    this.scratch.set(label, texture);
    return texture;
  }
}
