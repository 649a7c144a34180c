/** The column of tools, and the palette of shapes. */
import {
  Brush,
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
import type { ReactNode } from 'react';

import { capitalized } from '../../../../shared/wording';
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

export function ShapePalette(): ReactNode {
  const chosen = useTools(({ settings }) =>
    settings.tool === 'shape' ? settings.shape : undefined,
  );
  return (
    <div className="segments shape-palette" role="group" aria-label="Shapes">
      <ClayShading />
      {PLACEABLE_SHAPES.map((shape) => (
        <BarButton
          key={shape}
          label={capitalized(shape)}
          title={`${capitalized(shape)}: choose it and click a surface, or drag it there`}
          pressed={shape === chosen}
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
      ))}
    </div>
  );
}
