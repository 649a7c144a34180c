/** What every feature declares its passes with. Bindings go by the names that the shaders give them. */
import type { Size } from '../../shared/protocol/messages';
import type { ShaderSet } from '../../shared/protocol/shaders';
import { bufferWith } from '../gpu/buffers';
import type { GPUCommandGraph } from '../gpu/graph/command-graph';
import type { BufferHandle, Handle, TextureHandle } from '../gpu/graph/handles';
import { type Branch, branchFor } from '../gpu/graph/pool';
import type { Bound, Recorder } from '../gpu/graph/recorder';
import { isWritten, Programs, type RasterSpec } from '../gpu/programs';
import { Structs } from '../gpu/structs';
import { TILE } from './constants';
import { Absent, StandIns } from './stand-ins';

/** A number is the value of an `override`. */
export type Named = Readonly<Record<string, Bound | Absent | number>>;

/** A program's bindings, with what they read and write, which follows from how the shader declares them. */
export interface Bindings {
  readonly reads: readonly Handle[];
  readonly writes: readonly Handle[];
  readonly group: (recorder: Recorder<unknown>) => GPUBindGroup;
}

export interface Dispatch {
  readonly named: Named;
  readonly workgroups: readonly [number, number?, number?];
  /** A variant of the program, in place of its own. */
  readonly pipeline?: GPUComputePipeline;
}

export function tilesOf({ width, height }: Size): [number, number] {
  return [Math.ceil(width / TILE), Math.ceil(height / TILE)];
}

/** It lasts as long as its device. */
export class Kit {
  readonly programs: Programs;
  readonly structs: Structs;
  readonly isSoftware: boolean;
  /** Linear, and clamped at the edges. */
  readonly smoothSampler: GPUSampler;
  /** The same, for a picture that is seen at a slant. */
  readonly slantSampler: GPUSampler;
  /** One transparent pixel, for a picture that is not there. */
  readonly blank: GPUTexture;
  private readonly standIns: StandIns;
  private readonly constants = new Map<string, GPUBuffer>();

  constructor(
    readonly device: GPUDevice,
    shaders: ShaderSet,
    rasters: readonly RasterSpec[],
  ) {
    this.programs = new Programs(device, shaders.programs, rasters);
    this.structs = new Structs(shaders.structs);
    this.isSoftware = device.adapterInfo.isFallbackAdapter;
    const smooth = { magFilter: 'linear', minFilter: 'linear', mipmapFilter: 'linear' } as const;
    this.smoothSampler = device.createSampler(smooth);
    this.slantSampler = device.createSampler({ ...smooth, maxAnisotropy: 8 });
    this.blank = device.createTexture({
      label: 'blank',
      size: [1, 1],
      format: 'rgba8unorm',
      usage: GPUTextureUsage.TEXTURE_BINDING,
    });
    this.standIns = new StandIns(device);
  }

  /** A function is asked for the value each time that the graph is encoded. */
  uniform(graph: GPUCommandGraph, struct: string, value: object | (() => object)): BufferHandle {
    const { structs } = this;
    if (typeof value !== 'function') return graph.upload(struct, structs.pack(struct, [value]));
    return graph.upload(struct, {
      byteLength: structs.sizeOf(struct),
      bytes: () => structs.pack(struct, [(value as () => object)()]),
    });
  }

  /** A uniform array of a fixed length, which is asked for at each encoding and filled up with zeros. */
  list(
    graph: GPUCommandGraph,
    struct: string,
    length: number,
    values: () => readonly object[],
  ): BufferHandle {
    const byteLength = length * this.structs.sizeOf(struct);
    const bytes = (): ArrayBuffer => this.structs.pack(struct, values(), length);
    return graph.upload(`${struct} list`, { byteLength, bytes });
  }

  /** A uniform that is uploaded once and kept. It suits the few values that small counts can take. */
  constant(
    graph: GPUCommandGraph,
    struct: string,
    value: Readonly<Record<string, number>>,
  ): BufferHandle {
    const key = `${struct} ${Object.values(value).join()}`;
    if (!this.constants.has(key))
      this.constants.set(
        key,
        bufferWith(this.device, key, GPUBufferUsage.UNIFORM, this.structs.pack(struct, [value])),
      );
    return graph.importBuffer(this.constants.get(key)!, key);
  }

  /** It adds to the lists of reads and writes, if it is given them. */
  bind(file: string, named: Named, reads: Handle[] = [], writes: Handle[] = []): Bindings {
    const { bindings, numbers, group } = this.programs.layoutOf(file);
    const bound = bindings.map((binding): Bound => {
      const { name, dimension } = binding;
      const given = named[name];
      if (typeof given !== 'object') throw new Error(`${file} binds "${name}", and was given none`);
      const each = given instanceof Absent ? this.standIns.for(binding, given) : given;
      const handle = 'texture' in each ? each.texture : 'kind' in each ? each : undefined;
      if (handle) (isWritten(binding) ? writes : reads).push(handle);
      if (!dimension || handle?.kind !== 'texture') return each;
      return { ...('texture' in each && each), texture: handle, dimension };
    });
    const changing = bound.filter((each): each is TextureHandle => 'changes' in each);
    const made: Branch = { next: new WeakMap() };
    return {
      reads,
      writes,
      group(recorder) {
        const branch = changing.reduce((from, { imported }) => branchFor(from, imported!), made);
        return (branch.group ??= recorder.bindGroup(group, bound, numbers));
      },
    };
  }

  /** One pass, with a dispatch for each set of bindings. */
  compute(
    graph: GPUCommandGraph,
    label: string,
    file: string,
    dispatches: readonly Dispatch[],
  ): void {
    const [reads, writes]: Handle[][] = [[], []];
    const bound = dispatches.map(({ named }) => this.bind(file, named, reads, writes));
    const pipelines = dispatches.map(({ named, pipeline }) =>
      pipeline ? () => pipeline : this.programs.computeLater(file, named),
    );
    graph.addComputePass({
      label,
      reads,
      writes,
      record: (recorder) =>
        dispatches.forEach(({ workgroups: [x, y, z] }, i) =>
          recorder.dispatch(pipelines[i](), bound[i].group(recorder), x, y, z),
        ),
    });
  }

  destroy(): void {
    for (const buffer of this.constants.values()) buffer.destroy();
    this.constants.clear();
    this.standIns.destroy();
    this.blank.destroy();
  }
}
