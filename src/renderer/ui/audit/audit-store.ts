/** The last audit, which outlives its panel, and what can be done with its findings. */
import { create } from 'zustand';

import { facing } from '../../../shared/diagnostics/approach';
import type { JsonObject } from '../../../shared/document/json';
import { enclosing, grown, pointBox } from '../../../shared/geometry/box';
import { framed } from '../../../shared/geometry/pose';
import { type AuditReport, DEFAULT_MIN_WALL, type Finding } from '../../../shared/protocol/audit';
import { asArgument } from '../../../shared/protocol/console-text';
import { enteredCreation, useDocument } from '../document';
import { run } from '../session';
import { glideTo } from '../viewport/glide';
import { useViewport } from '../viewport/view-store';

/** In cells: how much of its surroundings is shown around a finding. */
const SURROUNDINGS = 12;

interface AuditState {
  readonly isForPrint: boolean;
  /** In metres. */
  readonly minWall: number;
  readonly isRunning: boolean;
  /** With the document that it is about. */
  readonly last: { readonly report: AuditReport; readonly document: JsonObject } | undefined;
  readonly chosen: Finding | undefined;
}

export const useAudit = create<AuditState>(() => ({
  isForPrint: false,
  minWall: DEFAULT_MIN_WALL,
  isRunning: false,
  last: undefined,
  chosen: undefined,
}));

useDocument.subscribe(({ arrivals }, before) => {
  if (arrivals !== before.arrivals) useAudit.setState({ last: undefined, chosen: undefined });
});

/** @param creation Without one, the whole world. */
export async function runAudit(creation?: string): Promise<void> {
  const { isForPrint, minWall } = useAudit.getState();
  const { document, arrivals } = useDocument.getState();
  const options = { creation, minWall: isForPrint ? minWall : undefined };
  useAudit.setState({ isRunning: true });
  const result = await run(`world.audit ${JSON.stringify(options)}`, true);
  const isWanted = result?.ok && arrivals === useDocument.getState().arrivals;
  const last = isWanted ? { report: result.data as AuditReport, document } : undefined;
  useAudit.setState({ isRunning: false, last, chosen: undefined });
}

/** Looks at it from the air before it. */
export function goTo(finding: Finding): void {
  const { viewer } = useViewport.getState();
  const { solids } = useAudit.getState().last!.report;
  if (!viewer) return;
  const { position, bounds, outward } = finding.inWorld;
  const { cell } = solids.find(
    (s) => s.creation === finding.creation && s.group === finding.group,
  )!;
  const box = enclosing(bounds, grown(pointBox(position), SURROUNDINGS * (cell ?? 0)));
  const { pose, width, height } = viewer.state();
  const isWhole = finding.kind === 'island' || finding.kind === 'void';
  useAudit.setState({ chosen: finding });
  void glideTo(
    isWhole ? framed(pose, box, width / height) : facing(pose, box, outward, width / height),
  );
}

export function selectShapeOf({ creation, node, inWorld }: Finding): void {
  if (enteredCreation(useDocument.getState()) !== creation)
    useDocument.setState({ entered: inWorld.placement });
  void run(`world.select ${asArgument(node!)}`, true);
}
