/** Asks the probes around a point what they say of it. */
import { add } from '../../../shared/geometry/vector';
import {
  PROBE_STANDINGS,
  type ProbeInquiry,
  type ProbeReport,
  type ProbeVote,
} from '../../../shared/protocol/indirect';
import type { WorldStage } from '../feature';
import type { Kit } from '../kit';
import type { Window } from './windows';

const CORNERS = 8;

/** The shaders'. */
type Testimony = Omit<ProbeVote, 'standing' | 'obstacle'> &
  Readonly<Record<'standing' | 'share' | 'obstacle' | 'gathered' | 'sky' | 'unmeasured', number>>;

function reportOf(
  inquiry: ProbeInquiry,
  windows: readonly Window[],
  all: readonly Testimony[],
): ProbeReport {
  const levels = windows.map(({ spacing }, level) => {
    const own = all.slice(CORNERS * level, CORNERS * (level + 1));
    const weights = own.reduce((sum, { weight }) => sum + weight, 0) || 1;
    const probes = own.map(
      ({ position, standing, trilinear, facing, clear, weight, luminance, obstacle }) => ({
        position: add(inquiry.point, position),
        standing: PROBE_STANDINGS[standing],
        ...{ trilinear, facing, clear, weight: weight / weights },
        luminance: PROBE_STANDINGS[standing] === 'alive' ? luminance : 0,
        obstacle: obstacle < 0 ? null : obstacle,
      }),
    );
    return { spacing, share: own[0].share, probes: own[0].share > 0 ? probes : [] };
  });
  const [{ gathered, sky, unmeasured }] = all;
  return { ...inquiry, luminance: gathered, sky, unmeasured, levels };
}

/** The stage's positions must be relative to the point. */
export function addInspection(
  kit: Kit,
  { graph, meter, named }: WorldStage,
  inquiry: ProbeInquiry,
  windows: readonly Window[],
  take: (report: ProbeReport) => void,
): void {
  const length = CORNERS * windows.length;
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC;
  const testimonies = graph.createBuffer(
    'testimonies',
    length * kit.structs.sizeOf('Testimony'),
    usage,
  );
  kit.compute(graph, 'view/indirect/inspect', 'indirect/inspect.wgsl', [
    {
      named: { ...named, testimonies, inquiry: kit.uniform(graph, 'Inquiry', inquiry) },
      workgroups: [1],
    },
  ]);
  const read = (bytes: ArrayBuffer): Testimony[] =>
    Array.from({ length }, (_, i) => kit.structs.unpack<Testimony>('Testimony', bytes, i));
  meter.read(testimonies, { take: (bytes) => take(reportOf(inquiry, windows, read(bytes))) });
}
