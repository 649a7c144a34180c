/**
 * A view's exposure. It is metered, adapted and applied on the GPU, so no frame waits for a reading.
 * The readings that come back later only tell when it has come to rest.
 */
import { evOfNits, nitsOfEv } from '../../../shared/protocol/display';
import type { ExposureFacts } from '../../../shared/protocol/features';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import type { BufferHandle } from '../../gpu/graph/handles';
import { exposureSettingsOf } from '../display/lens';
import type { Feature, FeatureStage, Moment, Running, Situation } from '../feature';
import type { Kit, Named } from '../kit';
import { LightMeter } from './light-meter';

/** As `shaders/exposure/exposure.wgsl` has it. */
const UNLIT = -100;

/** After the settings' `seconds`, e to the minus this is left of a step. */
const TIME_CONSTANTS = 2;

const SHARPEN = 0.2;

interface Reading {
  readonly white: number;
  readonly goal: number;
  readonly metered: number;
}

function causesOf({ content, state }: Situation): unknown[] {
  const { pose, switches, exposure, camera, width, height } = state;
  return [
    content.look.scene.opening,
    content.version,
    content.posing.turn,
    pose,
    switches,
    exposure,
    camera,
    width,
    height,
  ];
}

class Exposure implements Running {
  private readonly adaptation: GPUBuffer;
  private readonly meter: LightMeter;
  private reading: Reading | undefined;
  /** What the picture that was last metered followed from. The first is its world's opening. */
  private metered: readonly unknown[] = [];
  private meters = false;
  /** For the frame that is being drawn, as the shader's `Aim` has it. */
  private elapsed = -1;

  constructor(private readonly kit: Kit) {
    const { STORAGE, UNIFORM, COPY_SRC } = GPUBufferUsage;
    this.adaptation = kit.device.createBuffer({
      label: 'adaptation',
      size: kit.structs.sizeOf('Adaptation'),
      usage: STORAGE | UNIFORM | COPY_SRC,
    });
    this.meter = new LightMeter(kit);
  }

  get bytes(): number {
    return this.adaptation.size + this.meter.bytes;
  }

  get isUnsettled(): boolean {
    return this.reading !== undefined && this.reading.white !== this.reading.goal;
  }

  prepare(moment: Moment): unknown[] {
    const { seconds, ev, local } = exposureSettingsOf(moment);
    const causes = causesOf(moment);
    const isNew = moment.viewpoint.eyes === 'renewed' || causes[0] !== this.metered[0];
    const isAtOnce = isNew || ev !== undefined || seconds === 0;
    this.elapsed = isAtOnce ? -1 : (TIME_CONSTANTS * moment.seconds) / seconds;
    if (isAtOnce) this.reading &&= { ...this.reading, white: this.reading.goal };
    // A still picture's later samples would only make the reading tremble.
    this.meters = moment.addsSample && (moment.sample === 0 || isNew);
    if (this.meters) this.metered = causes;
    return [this.meters, local > 0];
  }

  kept(graph: GPUCommandGraph): Named {
    return { adaptation: graph.importBuffer(this.adaptation), ...this.meter.importToGraph(graph) };
  }

  sample(stage: FeatureStage): Named {
    if (this.meters) this.meter.addToGraph(stage, exposureSettingsOf(stage.now()).local > 0);
    return {};
  }

  finish({ graph, meter, named, now }: FeatureStage): Named {
    const { kit } = this;
    const settings = exposureSettingsOf(now());
    const {
      ev,
      compensation,
      darkness,
      local,
      sharpen = now().quality === 'low' ? 0 : SHARPEN,
    } = settings;
    const fixed = ev === undefined ? UNLIT : Math.log2(nitsOfEv(ev));
    const aim = kit.uniform(graph, 'Aim', () => {
      return { fixed, compensation, darkness, elapsed: this.elapsed };
    });
    kit.compute(graph, 'view/exposure/adapt', 'exposure/adapt.wgsl', [
      { named: { ...named, adapting: named.adaptation, aim }, workgroups: [1] },
    ]);
    meter.read(named.adaptation as BufferHandle, {
      take: (bytes) => {
        const [white, goal, metered] = new Float32Array(bytes);
        this.reading = { white, goal, metered };
      },
    });
    return {
      retouch: kit.uniform(graph, 'Retouch', { local, sharpen }),
      SHARPENS: Number(sharpen > 0),
    };
  }

  details(situation: Situation): ExposureFacts {
    const { reading, metered } = this;
    const { ev, compensation, local } = exposureSettingsOf(situation);
    const evOf = (stops = UNLIT): number | null => (stops > UNLIT ? evOfNits(2 ** stops) : null);
    return {
      mode: ev === undefined ? 'metered' : 'manual',
      ev: evOf(reading?.white),
      goal: evOf(reading?.goal),
      metered: evOf(reading?.metered),
      compensation,
      local,
      isCurrent: causesOf(situation).every((cause, i) => cause === metered[i]),
    };
  }

  destroy(): void {
    this.adaptation.destroy();
    this.meter.destroy();
  }
}

export const exposure: Feature = {
  name: 'exposure',
  gives: ['adaptation', 'surroundings', 'retouch'],
  isEnabled: ({ content }) => content.look.scene.render.exposure.enabled,
  start: ({ kit }) => new Exposure(kit),
};
