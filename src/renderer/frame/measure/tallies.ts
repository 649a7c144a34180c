import type { Counters, PassReading } from '../../../shared/protocol/measures';
import type { PassWork } from '../../gpu/graph/recorder';

const RECORDED = ['dispatches', 'workgroups', 'draws', 'vertices', 'texels'] as const;

/** What was counted in one frame. It holds only numbers and names, since it outlives the frame's graph. */
export class Tallies {
  private readings: PassReading[] | undefined;

  /**
   * @param counted By the GPU itself. Of several passes with one label, the first gets it.
   * @param stamps In nanoseconds: two for each pass that was timed.
   */
  constructor(
    private readonly work: readonly PassWork[],
    private readonly counted: readonly (readonly [label: string, Counters])[],
    private readonly stamps: BigUint64Array | undefined,
  ) {}

  /** In milliseconds, by the GPU's clock. */
  get began(): number | undefined {
    const { firstStamp } = this;
    return firstStamp === undefined ? undefined : Number(firstStamp) / 1e6;
  }

  /** Most frames' passes are never looked at, so they are put together on demand. */
  get passes(): PassReading[] {
    return (this.readings ??= this.putTogether());
  }

  private get firstStamp(): bigint | undefined {
    return this.stamps?.[2 * this.work.findIndex(({ kind }) => kind !== 'copy')];
  }

  private putTogether(): PassReading[] {
    const [{ stamps, firstStamp }, counted] = [this, new Map(this.counted)];
    return this.work.map((work, i) => {
      const { label, kind, textures } = work;
      const recorded = RECORDED.filter((name) => work[name] > 0).map(
        (name) => [name, work[name]] as const,
      );
      const reading = {
        label,
        counters: { ...Object.fromEntries(recorded), ...counted.get(label) },
        textures: [...new Set(textures)],
      };
      counted.delete(label);
      if (!stamps || kind === 'copy' || 2 * i >= stamps.length) return reading;
      const msAt = (stamp: number): number => Number(stamps[stamp] - firstStamp!) / 1e6;
      return { ...reading, span: [msAt(2 * i), msAt(2 * i + 1)] };
    });
  }
}
