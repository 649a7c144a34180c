/** The choices of the tool in hand. */
import { Box, FlipHorizontal2, Globe, PenLine } from 'lucide-react';
import type { ReactNode } from 'react';

import { clamp, scaled } from '../../../../shared/geometry/vector';
import { capitalized } from '../../../../shared/wording';
import { scatteredCreation } from '../../../tools/place/scatter-tool';
import {
  AXIS_NAMES,
  BLEND_VERBS,
  DRAWINGS,
  RADII,
  radiusNameOf,
  type Settings,
  TOOL_BLENDS,
  type ToolName,
} from '../../../tools/settings';
import { WORLD_AXES } from '../../../tools/space';
import { startSection } from '../../../tools/survey/section-tool';
import { useDocument } from '../../document';
import { toolbox, useTools } from '../tool-store';
import { FinishPicker } from './finish-picker';
import { JointOptions } from './joint-options';
import { BarButton, LengthInput, ShareSlider } from './parts';
import { SliceModes } from './slice-legend';
import { ShapePicture } from './shape-picture';
import { SnapOptions } from './snap-options';

type Options = (props: Settings) => ReactNode;

const adjust = (changes: Partial<Settings>): void => toolbox.adjust(changes);

function Blends({ tool, blend: wanted }: Settings): ReactNode {
  const blends = TOOL_BLENDS.filter((each) => tool !== 'brush' || each !== 'intersect');
  const blend = blends.includes(wanted) ? wanted : 'subtract';
  return (
    <div className="segments blends" role="group" aria-label="Blend">
      {blends.map((each) => (
        <BarButton
          key={each}
          className={`tone-${each}`}
          label={BLEND_VERBS[each]}
          action={each}
          pressed={each === blend}
          act={() => adjust({ blend: each })}
        >
          {BLEND_VERBS[each]}
        </BarButton>
      ))}
      <FinishPicker blend={blend} />
    </div>
  );
}

/** It is kept in pixels, and shown as what that comes to at the view's target. */
function Size(settings: Settings): ReactNode {
  const name = radiusNameOf(settings.tool);
  const pixel = useTools(() => toolbox.bench.lens().pixelAt());
  const set = (metres: number): void =>
    adjust({ [name]: clamp(metres / pixel / 2, RADII.least, RADII.most) });
  return <LengthInput label="Size" metres={2 * settings[name] * pixel} set={set} />;
}

function Symmetry({ symmetry }: Settings): ReactNode {
  return (
    <div className="segments" role="group" aria-label="Symmetry">
      <FlipHorizontal2 size={14} />
      {AXIS_NAMES.map((axis) => (
        <BarButton
          key={axis}
          label={`Symmetry in ${axis.toUpperCase()}`}
          pressed={symmetry.includes(axis)}
          act={() =>
            adjust({
              symmetry: AXIS_NAMES.filter((each) => symmetry.includes(each) !== (each === axis)),
            })
          }
        >
          {axis.toUpperCase()}
        </BarButton>
      ))}
    </div>
  );
}

function Gizmo({ tool, axes }: Settings): ReactNode {
  return (
    <>
      {tool !== 'scale' && (
        <div className="segments">
          <BarButton
            label={`${capitalized(axes)} axes`}
            action="axes"
            act={() => toolbox.perform('axes')}
          >
            {axes === 'world' ? <Globe size={14} /> : <Box size={14} />} {capitalized(axes)} axes
          </BarButton>
        </div>
      )}
      <SnapOptions hasSurface={tool === 'move'} />
    </>
  );
}

function Sculpting(settings: Settings): ReactNode {
  const { tool, drawing, pressure } = settings;
  const sweeps = tool === 'brush' || (tool === 'draw' && drawing === 'path');
  return (
    <>
      {tool === 'draw' && (
        <div className="segments" role="group" aria-label="Drawing">
          {DRAWINGS.map((each) => (
            <BarButton
              key={each}
              label={`Draw: ${each}`}
              pressed={each === drawing}
              act={() => adjust({ drawing: each })}
            >
              <ShapePicture shape={each} size={18} />
            </BarButton>
          ))}
        </div>
      )}
      <Blends {...settings} />
      <div className="segments">
        {(sweeps || tool === 'shape') && <Size {...settings} />}
        <JointOptions {...settings} />
        {tool === 'brush' && (
          <BarButton
            label="Pen pressure"
            pressed={pressure}
            act={() => adjust({ pressure: !pressure })}
          >
            <PenLine size={14} />
          </BarButton>
        )}
      </div>
      <Symmetry {...settings} />
      {!sweeps && <SnapOptions />}
    </>
  );
}

function Scatter(settings: Settings): ReactNode {
  const { density, scaleSpread, randomTurn, alignCopies } = settings;
  const creations = useDocument((state) => state.document.creations as object);
  const creation = useTools(() => scatteredCreation(toolbox.bench));
  return (
    <>
      <div className="segments">
        <select
          aria-label="Creation to scatter"
          value={creation}
          onChange={({ target }) => adjust({ scattered: target.value })}
        >
          {Object.keys(creations).map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
        <Size {...settings} />
        <ShareSlider
          label="Density"
          least={0.05}
          value={density}
          set={(share) => adjust({ density: share })}
        />
      </div>
      <div className="segments">
        <ShareSlider
          label="Vary size"
          most={0.9}
          value={scaleSpread}
          set={(share) => adjust({ scaleSpread: share })}
        />
        <BarButton
          label="Turn at random"
          pressed={randomTurn}
          act={() => adjust({ randomTurn: !randomTurn })}
        >
          Turn
        </BarButton>
        <BarButton
          label="Lean with the surface"
          pressed={alignCopies}
          act={() => adjust({ alignCopies: !alignCopies })}
        >
          Lean
        </BarButton>
      </div>
    </>
  );
}

function Section(): ReactNode {
  const { bench } = toolbox;
  const flip = (): void =>
    startSection(bench, scaled(bench.sight().section?.normal ?? [0, -1, 0], -1));
  return (
    <>
      <div className="segments" role="group" aria-label="Section plane">
        {WORLD_AXES.map((axis, i) => (
          <BarButton key={i} label={`Cut across ${'XYZ'[i]}`} act={() => startSection(bench, axis)}>
            {'XYZ'[i]}
          </BarButton>
        ))}
        <BarButton label="Flip the section" act={flip}>
          Flip
        </BarButton>
      </div>
      <SliceModes />
    </>
  );
}

const OPTIONS: Readonly<Partial<Record<ToolName, Options>>> = {
  move: Gizmo,
  turn: Gizmo,
  scale: Gizmo,
  shape: Sculpting,
  brush: Sculpting,
  draw: Sculpting,
  scatter: Scatter,
  section: Section,
};

export function ToolOptions(): ReactNode {
  const settings = useTools((state) => state.settings);
  const Chosen = OPTIONS[settings.tool];
  return Chosen && <Chosen {...settings} />;
}
