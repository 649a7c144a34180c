import { messageOf } from '../../shared/refusal';
import type { Binding, CompileError, Program, ProgramCode } from '../../shared/protocol/shaders';

/** How a program with raster stages is drawn. One program may have several. */
export interface RasterSpec extends Pick<
  GPURenderPipelineDescriptor,
  'primitive' | 'depthStencil'
> {
  readonly file: string;
  /** Without it, the pipeline writes depth alone. */
  readonly target?: GPUColorTargetState;
  /** Whether it has a fragment stage even so. */
  readonly discards?: boolean;
}

/** A program's code on one device. Each pipeline is made at its first use: a software GPU is slow at it. */
interface Compiled {
  readonly module: GPUShaderModule;
  /** The names of its `override` constants. */
  readonly overrides: readonly string[];
  /** By the values of those. */
  readonly computes: Map<string, { pipeline: GPUComputePipeline; constants: Constants }>;
  /** By the overrides that are switched on. */
  readonly rasters: Map<RasterSpec, Map<string, GPURenderPipeline>>;
}

type Constants = Record<string, number>;

/** Gives the pipeline for some overrides. All of them last as long as it is kept. */
export type Variant = (named: Readonly<Record<string, unknown>>) => GPUComputePipeline;

/** Those of the numbers that a program has an `override` for. */
function constantsFor(
  { overrides }: Compiled,
  named: Readonly<Record<string, unknown>>,
): Constants {
  return Object.fromEntries(
    overrides.flatMap((name) => (typeof named[name] === 'number' ? [[name, named[name]]] : [])),
  );
}

export interface ProgramLayout {
  readonly bindings: readonly Binding[];
  readonly numbers: readonly number[];
  readonly group: GPUBindGroupLayout;
  readonly pipeline: GPUPipelineLayout;
}

function entryOf({
  kind,
  format,
  dimension: viewDimension,
}: Binding): Partial<GPUBindGroupLayoutEntry> {
  switch (kind) {
    case 'uniform':
      return { buffer: { type: 'uniform' } };
    case 'read':
      return { buffer: { type: 'read-only-storage' } };
    case 'read-write':
      return { buffer: { type: 'storage' } };
    case 'float texture':
      return { texture: { sampleType: 'unfilterable-float', viewDimension } };
    case 'filtered texture':
      return { texture: { sampleType: 'float', viewDimension } };
    case 'uint texture':
      return { texture: { sampleType: 'uint', viewDimension } };
    case 'depth texture':
      return { texture: { sampleType: 'depth', viewDimension } };
    case 'storage texture':
      return { storageTexture: { format: format as GPUTextureFormat, viewDimension } };
    case 'sampler':
      return { sampler: { type: 'filtering' } };
    case 'comparison sampler':
      return { sampler: { type: 'comparison' } };
  }
}

export function isWritten({ kind }: Binding): boolean {
  return kind === 'read-write' || kind === 'storage texture';
}

/** The pipelines of a set of shaders. A program's code can be replaced; its layout stays. */
export class Programs {
  /** Counts the times that code has been replaced. */
  version = 0;

  private readonly programs: ReadonlyMap<string, Program>;
  private readonly layouts = new Map<string, ProgramLayout>();
  private readonly compiled = new Map<string, Compiled>();
  private tried = new Map<string, Compiled>();

  constructor(
    private readonly device: GPUDevice,
    programs: readonly Program[],
    private readonly rasters: readonly RasterSpec[],
  ) {
    this.programs = new Map(programs.map((program) => [program.file, program]));
  }

  layoutOf(file: string): ProgramLayout {
    const known = this.layouts.get(file);
    if (known) return known;
    const { bindings, isCompute } = this.programs.get(file)!;
    const { COMPUTE, VERTEX, FRAGMENT } = GPUShaderStage;
    const entries = bindings.map((each) => ({
      binding: each.binding,
      visibility: isCompute ? COMPUTE : isWritten(each) ? FRAGMENT : VERTEX | FRAGMENT,
      ...entryOf(each),
    }));
    const group = this.device.createBindGroupLayout({ label: file, entries });
    const pipeline = this.device.createPipelineLayout({ label: file, bindGroupLayouts: [group] });
    const layout = { bindings, numbers: bindings.map(({ binding }) => binding), group, pipeline };
    this.layouts.set(file, layout);
    return layout;
  }

  /** A number among `named` sets the `override` of that name. Each set of them is a pipeline of its own. */
  compute(file: string, named: Readonly<Record<string, unknown>> = {}): GPUComputePipeline {
    return this.pipelineOf(file, this.current(file), named);
  }

  /** For a pass that may be dropped, or recorded many times while its code is replaced. */
  computeLater(file: string, named: Readonly<Record<string, unknown>>): () => GPUComputePipeline {
    let known: { from: Compiled; pipeline: GPUComputePipeline } | undefined;
    return () => {
      const from = this.current(file);
      if (known?.from !== from) known = { from, pipeline: this.compute(file, named) };
      return known.pipeline;
    };
  }

  /** A raster's overrides are switches, which are off unless `named` has them on. */
  raster(spec: RasterSpec, named: Readonly<Record<string, unknown>> = {}): GPURenderPipeline {
    const compiled = this.current(spec.file);
    const on = compiled.overrides.filter((name) => named[name] === 1);
    const made = compiled.rasters.get(spec) ?? compiled.rasters.set(spec, new Map()).get(spec)!;
    if (!made.has(on.join()))
      made.set(on.join(), this.device.createRenderPipeline(this.rasterOf(spec, compiled, on)));
    return made.get(on.join())!;
  }

  /** Makes the pipelines of these programs, and changes nothing that is drawn. */
  async try(programs: readonly ProgramCode[]): Promise<CompileError[]> {
    this.tried = new Map();
    return (await Promise.all(programs.map((program) => this.errorsOf(program)))).flat();
  }

  use(files: readonly string[]): void {
    if (files.length > 0) this.version++;
    for (const file of files) this.compiled.set(file, this.tried.get(file)!);
  }

  /** Other code for a compute program, with the same layout. It is tried with `first` for its overrides. */
  async variant(program: ProgramCode, first: Constants): Promise<Variant | CompileError[]> {
    const compiled = await this.compileAll(program, first);
    return Array.isArray(compiled)
      ? compiled
      : (named) => this.pipelineOf(program.file, compiled, named);
  }

  private pipelineOf(
    file: string,
    compiled: Compiled,
    named: Readonly<Record<string, unknown>>,
  ): GPUComputePipeline {
    const constants = constantsFor(compiled, named);
    const key = JSON.stringify(constants);
    if (!compiled.computes.has(key)) {
      const pipeline = this.device.createComputePipeline(this.computeOf(file, compiled, constants));
      compiled.computes.set(key, { pipeline, constants });
    }
    return compiled.computes.get(key)!.pipeline;
  }

  private async errorsOf(program: ProgramCode): Promise<CompileError[]> {
    const compiled = await this.compileAll(program);
    if (Array.isArray(compiled)) return compiled;
    this.tried.set(program.file, compiled);
    return [];
  }

  private async compileAll(
    { file, code }: ProgramCode,
    first?: Constants,
  ): Promise<Compiled | CompileError[]> {
    const { device } = this;
    // The scope keeps a user's slip out of the device's own errors.
    device.pushErrorScope('validation');
    const compiled = this.compile({ file, code });
    await device.popErrorScope();
    const { messages } = await compiled.module.getCompilationInfo();
    const errors = [...messages].filter(({ type }) => type === 'error');
    if (errors.length > 0) return errors.map(({ offset, message }) => ({ file, offset, message }));
    try {
      if (this.programs.get(file)!.isCompute) {
        const latest = [...(this.compiled.get(file)?.computes.values() ?? [])].at(-1);
        const constants = constantsFor(compiled, first ?? latest?.constants ?? {});
        const pipeline = await device.createComputePipelineAsync(
          this.computeOf(file, compiled, constants),
        );
        compiled.computes.set(JSON.stringify(constants), { pipeline, constants });
      }
      for (const spec of this.rasters.filter((each) => each.file === file))
        compiled.rasters.set(
          spec,
          new Map([['', await device.createRenderPipelineAsync(this.rasterOf(spec, compiled))]]),
        );
    } catch (error) {
      return [{ file, message: messageOf(error).split('\n')[0] }];
    }
    return compiled;
  }

  private current(file: string): Compiled {
    if (!this.compiled.has(file)) this.compiled.set(file, this.compile(this.programs.get(file)!));
    return this.compiled.get(file)!;
  }

  private compile({ file, code }: ProgramCode): Compiled {
    return {
      module: this.device.createShaderModule({ label: file, code }),
      overrides: [...code.matchAll(/^\s*override (\w+)/gm)].map(([, name]) => name),
      computes: new Map(),
      rasters: new Map(),
    };
  }

  private computeOf(
    file: string,
    { module }: Compiled,
    constants: Constants,
  ): GPUComputePipelineDescriptor {
    return { label: file, layout: this.layoutOf(file).pipeline, compute: { module, constants } };
  }

  private rasterOf(
    { file, target, discards, ...rest }: RasterSpec,
    { module }: Compiled,
    on: readonly string[] = [],
  ): GPURenderPipelineDescriptor {
    const constants = Object.fromEntries(on.map((name) => [name, 1]));
    const fragment =
      target || discards ? { module, constants, targets: target ? [target] : [] } : undefined;
    return {
      label: file,
      layout: this.layoutOf(file).pipeline,
      vertex: { module, constants },
      fragment,
      ...rest,
    };
  }
}
