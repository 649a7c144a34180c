import { TONE_CURVES } from '../../../shared/protocol/display';
import type { TextureHandle } from '../../gpu/graph/handles';
import { type FeatureStage, LIT_VIEWS } from '../feature';
import { type Kit, tilesOf } from '../kit';
import { Absent } from '../stand-ins';
import { exposureSettingsOf } from './lens';

/** Turns the light, or a feature's `diagnosis` texture, into the display's colours. */
export function addDevelop(
  kit: Kit,
  { graph, named, now }: FeatureStage,
  developedOut: TextureHandle,
): void {
  const { state } = now();
  const isLit = state.debugView === 'off' || LIT_VIEWS.includes(state.debugView);
  const bound = {
    ...named,
    developedOut,
    TONE: TONE_CURVES.indexOf(exposureSettingsOf(now()).tone),
    nits: isLit ? named.nits : new Absent(graph),
    diagnosis: named.diagnosis ?? new Absent(graph),
    HAS_DIAGNOSIS: Number('diagnosis' in named),
  };
  kit.compute(graph, 'view/develop', 'display/develop.wgsl', [
    { named: bound, workgroups: tilesOf(state) },
  ]);
}
