/** The states of the views within a view. What has not changed keeps its identity, by which a frame knows it. */
import type { Pose } from '../../../shared/geometry/pose';
import type { Quality, Switches } from '../../../shared/protocol/features';
import type { Size, ViewState } from '../../../shared/protocol/messages';

const NOTHING: readonly number[] = [];

/** None of the editor's marks is seen through an opening or on a screen. */
const PLAIN = {
  grid: false,
  selected: NOTHING,
  hovered: null,
  overlay: null,
  slice: 'off',
  shownTexture: null,
  seat: null,
  cadence: true,
} as const;

/** Its exposure only weighs its samples, so it needs no local adaptation. */
const OF_TRANSPORT = { local: 0 };
const OWN_EXPOSURE = {};

function overriding(changes: Switches): (switches: Switches) => Switches {
  const known = new WeakMap<Switches, Switches>();
  return (switches) =>
    known.get(switches) ?? known.set(switches, { ...switches, ...changes }).get(switches)!;
}

const transported = overriding({ bloom: false });
const drafted = overriding({ temporal: false });
const unweighed = overriding({ exposure: false });
const filmed = overriding({ temporal: false, reference: false, ao: false, bloom: false });

/** The light's own diagnostics go through an opening, since they are read from the picture as a whole. */
function debugViewWithin({ debugView }: ViewState): ViewState['debugView'] {
  return debugView === 'indirect' || debugView === 'probes' ? debugView : 'off';
}

/** A small picture draws few triangles, and a second phase of culling would cost it more than it saves. */
function plainly({ cull }: ViewState): ViewState['cull'] {
  return cull === 'off' ? cull : 'frustum';
}

export function stateBeyond(
  parent: ViewState,
  sight: Size & { readonly pose: Pose },
  { quality, isDraft, isDeep }: { quality: Quality; isDraft: boolean; isDeep: boolean },
): ViewState {
  const plain = transported(parent.switches);
  const switches = parent.switches.temporal === false ? unweighed(plain) : plain;
  return {
    ...{ ...parent, ...PLAIN, ...sight, quality, exposure: OF_TRANSPORT, camera: null },
    cull: isDeep ? plainly(parent) : parent.cull,
    switches: isDraft ? drafted(switches) : switches,
    debugView: debugViewWithin(parent),
  };
}

export function stateOfFilm(
  whole: ViewState,
  sight: Size & { readonly pose: Pose },
  camera: string,
): ViewState {
  return {
    ...{ ...whole, ...PLAIN, ...sight, camera, exposure: OWN_EXPOSURE, section: null },
    ...{ quality: 'low', cull: plainly(whole), renderScale: 1, debugView: 'off' },
    switches: filmed(whole.switches),
  };
}
