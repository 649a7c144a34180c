import { MATERIAL_LIMITS } from '../../shared/limits';
import type { MaterialApi, Slider } from '../../shared/protocol/materials';
import { describeFault } from '../../shared/protocol/shaders';
import { messageOf } from '../../shared/refusal';
import type { MaterialFile, MaterialFiles } from '../assets/material-files';
import type { Sources } from '../shaders/sources';
import { SUSPECT_MS } from '../shaders/suspects';

const TOO_MANY = `a world's materials may use at most ${MATERIAL_LIMITS.shaders} shaders`;
const BANNED =
  'the GPU was lost after this version was loaded, so it is not in use. Change the file, or run world.materials.reload';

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
export class ShaderFeed {
  /** By the file's name. */
  outcomes = new Map<string, Outcome>();

  /** By the file's name: its last two texts that compiled, the newer first. */
  private readonly good = new Map<string, readonly string[]>();
  private readonly banned = new Set<string>();
  /** When each text was put to use. */
  private readonly suspects = new Map<string, number>();
  /** The code that the device has for each file. */
  private readonly held = new Map<string, string>();

  /** @param program The one that evaluates materials there, below `shaders/`. */
  constructor(
    private readonly device: MaterialApi,
    private readonly program: string,
  ) {}

  async send(names: readonly string[], files: MaterialFiles, sources: Sources): Promise<void> {
    const outcomes = new Map<string, Outcome>();
    for (const [i, name] of [...new Set(names)].entries()) {
      const [file, known] = [files.named('shader', name), this.outcomes.get(name)];
      if (i >= MATERIAL_LIMITS.shaders)
        outcomes.set(name, { file, sources: new Map(), sliders: undefined, fault: TOO_MANY });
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
    if (this.banned.has(text)) throw new Error(`${subject}: ${BANNED}`);
    const spliced = await (await import('./splice')).splice(name, text, this.program, sources);
    if (!('code' in spliced)) throw new Error(describeFault(spliced));
    const { code, sliders } = spliced;
    // A range or a default is no part of the code.
    const mark = code + JSON.stringify(sliders);
    if (this.held.get(name) !== mark) {
      // Compiling alone can lose a device.
      for (const [old, time] of this.suspects)
        if (Date.now() - time > SUSPECT_MS) this.suspects.delete(old);
      this.suspects.set(text, Date.now());
      const [error] = await this.device.addMaterialShader({ file: name, code, sliders });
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
