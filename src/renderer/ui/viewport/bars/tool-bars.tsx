/** The column of tools, and the palette of shapes. */
import {
  Brush,
  ChevronDown,
  ChevronUp,
  type LucideIcon,
  Move,
  PenTool,
  RotateCw,
  Ruler,
  Scaling,
  Shapes,
  Slice,
  SquareDashedMousePointer,
  Trees,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { shapeTitle } from '../../../../shared/field/shapes/titles';
import { KEY_TABLE } from '../../../tools/key-table';
import { PLACEABLE_SHAPES } from '../../../tools/sculpt/starters';
import { TOOL_NAMES, type ToolName } from '../../../tools/settings';
import { SHAPE_DRAG_TYPE } from '../pointer-input';
import { toolbox, useTools } from '../tool-store';
import { BarButton } from './parts';
import { ClayShading, ShapePicture } from './shape-picture';

const ICONS: Readonly<Record<ToolName, LucideIcon>> = {
  select: SquareDashedMousePointer,
  move: Move,
  turn: RotateCw,
  scale: Scaling,
  shape: Shapes,
  brush: Brush,
  draw: PenTool,
  scatter: Trees,
  measure: Ruler,
  section: Slice,
};

export function ToolColumn(): ReactNode {
  const chosen = useTools((state) => state.settings.tool);
  return (
    <div className="segments tool-column" role="group" aria-label="Tools">
      {TOOL_NAMES.map((tool) => {
        const Icon = ICONS[tool];
        return (
          <BarButton
            key={tool}
            label={KEY_TABLE[tool].label}
            action={tool}
            pressed={tool === chosen}
            act={() => toolbox.perform(tool)}
          >
            <Icon size={16} />
          </BarButton>
        );
      })}
    </div>
  );
}

/** The palette's lower row has this many. The others are in a row that opens above it. */
const COMMON_SHAPES = 11;

function ShapeButton({ shape, isChosen }: { shape: string; isChosen: boolean }): ReactNode {
  return (
    <BarButton
      label={shapeTitle(shape)}
      title={`${shapeTitle(shape)}: choose it and click a surface, or drag it there`}
      pressed={isChosen}
      act={() => toolbox.adjust({ tool: 'shape', shape })}
      draggable
      onDragStart={({ dataTransfer }) => {
        dataTransfer.setData(SHAPE_DRAG_TYPE, shape);
        dataTransfer.effectAllowed = 'copy';
        toolbox.adjust({ tool: 'shape', shape });
      }}
    >
      <ShapePicture shape={shape} size={26} />
    </BarButton>
  );
}

export function ShapePalette(): ReactNode {
  const chosen = useTools(({ settings }) =>
    settings.tool === 'shape' ? settings.shape : undefined,
  );
  const [isOpen, setOpen] = useState(false);
  const buttons = PLACEABLE_SHAPES.map((shape) => (
    <ShapeButton key={shape} shape={shape} isChosen={shape === chosen} />
  ));
  const isChosenHidden = !isOpen && PLACEABLE_SHAPES.indexOf(chosen!) >= COMMON_SHAPES;
  return (
    <div className="shape-palette" role="group" aria-label="Shapes">
      <ClayShading />
      <div className="segments">
        {buttons.slice(0, COMMON_SHAPES)}
        <BarButton
          className="more"
          label="More shapes"
          aria-expanded={isOpen}
          act={() => setOpen(!isOpen)}
        >
          {isChosenHidden && <ShapePicture shape={chosen!} size={26} />}
          {isOpen ? <ChevronDown size={16} /> : <ChevronUp size={16} />}
        </BarButton>
      </div>
      {isOpen && <div className="segments others">{buttons.slice(COMMON_SHAPES)}</div>}
    </div>
  );
}
