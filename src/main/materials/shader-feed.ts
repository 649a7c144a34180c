import type { ShaderStanding, Slider } from '../../shared/protocol/materials';
import { type CompileError, describeFault, type ShaderFault } from '../../shared/protocol/shaders';
import { messageOf } from '../../shared/refusal';
import type { MaterialFile, MaterialFiles } from '../assets/material-files';
import type { Sources } from '../shaders/sources';
import { SUSPECT_MS } from '../shaders/suspects';
import type { Spliced } from './splice';

/** What a feed's shaders are for. */
export interface ShaderUse<Facts> {
  readonly most: number;
  /** Finishes "… may use at most so many shaders". */
  readonly users: string;
  /** The command that tries a shader again. */
  readonly pardon: string;
  splice(
    file: readonly [name: string, text: string],
    sources: Sources,
  ): Promise<Spliced<Facts> | ShaderFault>;
  add(shader: Spliced<Facts>['shader']): Promise<CompileError[]>;
}

const BANNED = 'the GPU was lost after this version was loaded, so it is not in use';

interface Outcome {
  /** What it followed from. */
  readonly file: MaterialFile;
  readonly sources: Sources;
  /** Of the text that is in use, if one is. */
  readonly sliders: readonly Slider[] | undefined;
  /** Why that is not the file's own. */
  readonly fault: string | undefined;
}

/** Keeps one device's shaders in step with their files. What is broken, or has lost the device, gives way to what last worked. */
export class ShaderFeed<Facts = object> {
  /** By the file's name. */
  outcomes = new Map<string, Outcome>();

  /** By the file's name: its last two texts that compiled, the newer first. */
  private readonly good = new Map<string, readonly string[]>();
  private readonly banned = new Set<string>();
  /** When each text was put to use. */
  private readonly suspects = new Map<string, number>();
  /** The code that the device has for each file. */
  private readonly held = new Map<string, string>();

  constructor(private readonly purpose: ShaderUse<Facts>) {}

  get standings(): ShaderStanding[] {
    return [...this.outcomes].map(([file, { sliders, fault }]) => ({ file, sliders, fault }));
  }

  /** The files that the device has a version of. */
  get working(): string[] {
    return this.standings.flatMap(({ file, sliders }) => (sliders ? file : []));
  }

  async send(names: readonly string[], files: MaterialFiles, sources: Sources): Promise<void> {
    const [outcomes, { most, users }] = [new Map<string, Outcome>(), this.purpose];
    const fault = `${users} may use at most ${most} shaders`;
    for (const [i, name] of [...new Set(names)].entries()) {
      const [file, known] = [files.named('shader', name), this.outcomes.get(name)];
      if (i >= most) outcomes.set(name, { file, sources: new Map(), sliders: undefined, fault });
      else if (known?.file === file && known.sources === sources) outcomes.set(name, known);
      else outcomes.set(name, { file, sources, ...(await this.renew(file, sources)) });
    }
    this.outcomes = outcomes;
    for (const name of this.good.keys()) if (!outcomes.has(name)) this.good.delete(name);
    for (const name of this.held.keys()) if (!outcomes.get(name)?.sliders) this.held.delete(name);
  }

  /** The device holds nothing any longer. If it was lost, the latest changes take the blame. */
  restart(wasLost: boolean): void {
    for (const [text, time] of this.suspects)
      if (wasLost && Date.now() - time < SUSPECT_MS) this.banned.add(text);
    this.suspects.clear();
    this.held.clear();
    this.outcomes = new Map();
  }

  /** What is in use is not to be blamed for the next loss. */
  excuse(): void {
    this.suspects.clear();
  }

  pardon(): void {
    this.banned.clear();
    this.outcomes = new Map();
  }

  private async renew(
    file: MaterialFile,
    sources: Sources,
  ): Promise<Pick<Outcome, 'sliders' | 'fault'>> {
    let fault: string | undefined;
    for (const earlier of [undefined, ...(this.good.get(file.name) ?? [])]) {
      try {
        return { sliders: await this.use(file, earlier ?? file.text, sources), fault };
      } catch (error) {
        fault ??= messageOf(error);
      }
    }
    return { sliders: undefined, fault };
  }

  private async use(
    { name, subject }: MaterialFile,
    text: string,
    sources: Sources,
  ): Promise<readonly Slider[]> {
    if (this.banned.has(text))
      throw new Error(`${subject}: ${BANNED}. Change the file, or run ${this.purpose.pardon}`);
    const spliced = await this.purpose.splice([name, text], sources);
    if (!('shader' in spliced)) throw new Error(describeFault(spliced));
    const { sliders } = spliced.shader;
    // A range or a default is no part of the code.
    const mark = JSON.stringify(spliced.shader);
    if (this.held.get(name) !== mark) {
      // Compiling alone can lose a device.
      for (const [old, time] of this.suspects)
        if (Date.now() - time > SUSPECT_MS) this.suspects.delete(old);
      this.suspects.set(text, Date.now());
      const [error] = await this.purpose.add(spliced.shader);
      if (error) {
        this.suspects.delete(text);
        throw new Error(describeFault(spliced.faultAt(error.offset, error.message.split('\n')[0])));
      }
      this.held.set(name, mark);
    }
    const before = (this.good.get(name) ?? []).filter((each) => each !== text);
    if (before.length > 0) this.suspects.delete(before[0]);
    this.good.set(name, [text, ...before].slice(0, 2));
    return sliders;
  }
}
