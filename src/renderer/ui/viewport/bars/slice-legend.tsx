import { type ReactNode, useEffect } from 'react';

import { formatLength } from '../../../../shared/document/units';
import {
  SLICE_BANDS,
  SLICE_COLORS,
  SLICE_MODES,
  type SliceFacts,
  type SliceMode,
} from '../../../../shared/protocol/slice';
import { counted } from '../../../../shared/wording';
import { useDocument } from '../../document';
import { toolbox } from '../tool-store';
import { useViewport } from '../view-store';
import { BarButton } from './parts';
import { Scale } from './scale';

const { inside, outside, shallow, even, steep } = SLICE_COLORS;

const MODES: Readonly<Record<SliceMode, { face: string; label: string }>> = {
  off: { face: 'Solid', label: 'Show the cut faces' },
  distance: { face: 'Distance', label: "Show the field's distance" },
  gradient: { face: 'Gradient', label: "Show the length of the field's gradient" },
};

/** What the section plane shows. */
export function SliceModes(): ReactNode {
  const viewer = useViewport((state) => state.viewer);
  const shown = useViewport((state) => state.view?.slice);
  return (
    <div className="segments" role="group" aria-label="On the section">
      {SLICE_MODES.map((slice) => (
        <BarButton
          key={slice}
          label={MODES[slice].label}
          pressed={slice === shown}
          act={() => viewer?.change({ slice })}
        >
          {MODES[slice].face}
        </BarButton>
      ))}
    </div>
  );
}

function Hatch({ color, degrees }: { color: string; degrees: number }): ReactNode {
  const background = `repeating-linear-gradient(${degrees}deg, ${color} 0 2px, ${outside} 2px 5px)`;
  return <i style={{ background }} />;
}

function DistanceKey({ band }: SliceFacts): ReactNode {
  const units = useDocument((state) => state.units);
  const depth = formatLength(SLICE_BANDS * band, units);
  const dark = (color: string): string => `color-mix(in srgb, ${color} 55%, black)`;
  return (
    <>
      <strong>Distance to the surface</strong>
      <Scale
        stops={`${dark(inside)}, ${inside} 49%, white 49% 51%, ${outside} 51%, ${dark(outside)}`}
        marks={[`${depth} in`, '0', `${depth} out`]}
      />
      <p>Each band is {formatLength(band, units)}</p>
      <p title="Blends, shells and offsets come out wider here">
        <Hatch color={shallow} degrees={45} /> Stretched: bands too wide
      </p>
      <p title="Blends, shells and offsets come out narrower here">
        <Hatch color={steep} degrees={-45} /> Squeezed: bands too tight
      </p>
    </>
  );
}

function GradientKey({ gradientLengths }: SliceFacts): ReactNode {
  return (
    <>
      <strong>Gradient length</strong>
      <Scale stops={`${shallow}, 42%, ${even} 50%, 58%, ${steep}`} marks={['0', '1', '2']} />
      <p>At 1 the field is a true distance</p>
      {gradientLengths && (
        <p>Here: {gradientLengths.map((each) => each.toFixed(2)).join(' to ')}</p>
      )}
    </>
  );
}

export function SliceLegend(): ReactNode {
  const mode = useViewport(({ view }) => (view?.section ? view.slice : 'off'));
  const outcome = useViewport((state) => state.slice);
  const isShown = mode !== 'off';
  // However the slice was begun, its plane gets its handles, and they go with it.
  useEffect(() => {
    if (isShown) toolbox.adjust({ tool: 'section' });
    else if (toolbox.bench.settings().tool === 'section' && !toolbox.bench.sight().section)
      toolbox.adjust({ tool: 'move' });
  }, [isShown]);
  if (!isShown) return null;
  const facts = outcome?.slice?.facts;
  const Key = mode === 'distance' ? DistanceKey : GradientKey;
  return (
    <aside className="slice-legend" aria-label="Slice legend">
      {facts ? <Key {...facts} /> : <p>{outcome?.refusal ?? 'The plane cuts no solid here'}</p>}
      {facts && facts.leftOut > 0 && <p>{counted(facts.leftOut, 'farther solid')} left out</p>}
    </aside>
  );
}
