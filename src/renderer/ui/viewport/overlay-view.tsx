/** Draws the tools' marks in SVG above the canvas, so that they cost the GPU's frame nothing. */
import { CloudFog, Lightbulb, type LucideIcon, Spotlight, SprayCan, Sun } from 'lucide-react';
import { type ReactNode, useId } from 'react';

import type { Area } from '../../../shared/views/layouts';
import { type Dot, type Icon, ICON_RADIUS, type Mark } from '../../tools/marks';
import type { PaneOverlay } from '../../tools/overlay';
import { asLight } from '../controls/icons';
import { useTools } from './tool-store';

function outlineOf({ form, radius: r }: Dot): string {
  const round = `m${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0z`;
  if (form === 'square') return `m${-r},${-r}h${2 * r}v${2 * r}h${-2 * r}z`;
  if (form === 'plus') return `m${-r},0h${2 * r}m${-r},${-r}v${2 * r}`;
  const d = 1.35 * r;
  return form === 'diamond' ? `m${-d},0l${d},${-d}l${d},${d}l${-d},${d}z` : round;
}

const GLYPHS: Readonly<Record<Icon['icon'], LucideIcon>> = {
  sun: Sun,
  point: Lightbulb,
  spot: Spotlight,
  fog: CloudFog,
  paint: SprayCan,
};

/** Each is drawn once, and an icon only refers to it. */
const GLYPH_DEFINITIONS = (
  <defs>
    {Object.entries(GLYPHS).map(([name, Glyph]) => (
      <g key={name} id={`glyph-${name}`}>
        <Glyph x={-7.5} y={-7.5} size={15} />
      </g>
    ))}
  </defs>
);

function IconView({ at, icon, color = '#fff', tone }: Icon): ReactNode {
  return (
    <g
      className={`icon tone-${tone}`}
      data-icon={icon}
      transform={`translate(${at.x.toFixed(1)} ${at.y.toFixed(1)})`}
      style={{ color: asLight(color) }}
    >
      <circle r={ICON_RADIUS} />
      <use href={`#glyph-${icon}`} />
    </g>
  );
}

function MarkView({ mark }: { mark: Mark }): ReactNode {
  if (mark.kind === 'icon') return <IconView {...mark} />;
  if (mark.kind === 'label') {
    const [right, down, side] = mark.isBeside ? [10, 4, 'beside'] : [0, -7, ''];
    return (
      <text className={`tone-${mark.tone} ${side}`} x={mark.at.x + right} y={mark.at.y + down}>
        {mark.text}
      </text>
    );
  }
  const d =
    mark.kind === 'dot'
      ? `M${mark.at.x},${mark.at.y}${outlineOf(mark)}`
      : mark.runs
          .map((run) => `M${run.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' ')}`)
          .join('');
  if (d === '') return null;
  const look = mark.kind === 'dot' ? `dot-${mark.form}` : (mark.style ?? '');
  return (
    <g className={`tone-${mark.tone} ${look} ${mark.weight ?? ''}`}>
      {mark.weight !== 'faint' && <path className="halo" d={d} />}
      <path d={d} />
    </g>
  );
}

function Marks({ marks }: { marks: readonly Mark[] }): ReactNode {
  return marks.map((mark, i) => <MarkView key={i} mark={mark} />);
}

/** It is cut off at its own edges, and by the panes that lie over it. */
function PaneView({
  pane,
  marks,
  handles,
  hot,
  isActive,
  above,
}: PaneOverlay & {
  hot: string | undefined;
  isActive: boolean;
  above: readonly Area[];
}): ReactNode {
  const id = useId();
  const { x, y, width, height } = pane;
  const covers = above.filter(
    (each) =>
      each.x < x + width - 1 &&
      x < each.x + each.width - 1 &&
      each.y < y + height - 1 &&
      y < each.y + each.height - 1,
  );
  return (
    <svg {...{ x, y, width, height }} viewBox={`${x} ${y} ${width} ${height}`}>
      {covers.length > 0 && (
        <mask id={id} maskUnits="userSpaceOnUse" {...{ x, y, width, height }}>
          {[pane, ...covers].map((each, i) => (
            <rect
              key={i}
              x={each.x}
              y={each.y}
              width={each.width}
              height={each.height}
              fill={i === 0 ? '#fff' : '#000'}
            />
          ))}
        </mask>
      )}
      <g mask={covers.length > 0 ? `url(#${CSS.escape(id)})` : undefined}>
        <Marks marks={marks} />
        {handles.map(({ name, marks: own }, i) => (
          <g
            key={i}
            data-handle={isActive ? name : undefined}
            className={isActive && name === hot ? 'hot' : undefined}
          >
            <Marks marks={own} />
          </g>
        ))}
      </g>
    </svg>
  );
}

export function OverlayView(): ReactNode {
  const { marks, handles, hot, readout, panes, active } = useTools((state) => state.overlay);
  const named = handles.find(({ name }) => name === hot)?.marks.find(({ kind }) => kind === 'dot');
  return (
    <>
      <svg className="overlay" aria-hidden>
        {GLYPH_DEFINITIONS}
        {panes.map((each, i) => (
          <PaneView
            key={each.pane.name}
            {...each}
            hot={hot}
            isActive={each.pane.name === active}
            above={panes.slice(i + 1).map(({ pane }) => pane)}
          />
        ))}
        {named?.kind === 'dot' &&
          !readout &&
          !marks.some((mark) => mark.kind === 'label' && mark.text === hot) && (
            <MarkView
              mark={{
                kind: 'label',
                tone: 'plain',
                text: hot!,
                at: { ...named.at, y: named.at.y - 8 },
              }}
            />
          )}
      </svg>
      {readout && (
        <output
          className="gesture-readout"
          aria-label="Value"
          style={{ '--x': `${readout.at.x}px`, '--y': `${readout.at.y}px` } as object}
        >
          {readout.typed !== undefined && (
            <span className={readout.isValid ? 'typed' : 'typed error'}>{readout.typed}</span>
          )}
          {readout.text}
        </output>
      )}
    </>
  );
}
