import { Ban } from 'lucide-react';
import type { ReactNode } from 'react';
import { HexColorInput, HexColorPicker } from 'react-colorful';

import { DEFAULT_MATERIAL } from '../../../../shared/document/schema';
import { colorName, materialsOf, usableFinish } from '../../../tools/sculpt/finish';
import type { Finish, ToolBlend } from '../../../tools/settings';
import { useDocument } from '../../document';
import { toolbox, useTools } from '../tool-store';
import { Flyout } from './parts';

const COLORS = [
  '#f2efe8',
  '#26272b',
  '#d23b32',
  '#ea8a2f',
  '#f0cf45',
  '#3f9e4d',
  '#2f6fd0',
  '#8a4fc8',
];

/** More are chosen in the inspector. */
const MOST_LISTED = 200;

function Swatch({ color }: { color: string | undefined }): ReactNode {
  return color ? <span className="swatch" style={{ background: color }} /> : <Ban size={14} />;
}

/** The material or the colour that this blend's next nodes get. */
export function FinishPicker({ blend }: { blend: ToolBlend }): ReactNode {
  const written = useDocument((state) => state.document.materials);
  const finishes = useTools((state) => state.settings.finishes);
  const materials = materialsOf({ materials: written });
  const finish = usableFinish({ materials }, finishes[blend], blend === 'paint');
  const colorOf = (name: string): string =>
    (materials[name].color as string | undefined) ?? DEFAULT_MATERIAL.color;
  const chosen = finish && 'material' in finish ? finish.material : undefined;
  const color = finish ? ('color' in finish ? finish.color : colorOf(finish.material)) : undefined;
  const choose = (next: Finish): void =>
    toolbox.adjust({ finishes: { ...finishes, [blend]: next } });
  const chooseColor = (hex: string): unknown =>
    hex.length === 7 && choose({ color: hex.toLowerCase() });
  return (
    <Flyout label="Material or colour" face={<Swatch color={color} />}>
      <div className="material-list">
        {blend !== 'paint' && (
          <button aria-pressed={!finish} onClick={() => choose(null)}>
            <Swatch color={undefined} /> As the surface
          </button>
        )}
        {Object.keys(materials)
          .slice(0, MOST_LISTED)
          .map((material) => (
            <button
              key={material}
              aria-pressed={material === chosen}
              onClick={() => choose({ material })}
            >
              <Swatch color={colorOf(material)} /> {material}
            </button>
          ))}
      </div>
      <p className="muted">Or a colour, as a new material</p>
      <div className="swatches">
        {COLORS.map((each) => (
          <button
            key={each}
            aria-label={`New ${colorName(each)}`}
            aria-pressed={each === color}
            onClick={() => chooseColor(each)}
          >
            <Swatch color={each} />
          </button>
        ))}
      </div>
      <HexColorPicker color={color} onChange={chooseColor} />
      <HexColorInput aria-label="Colour in hex" color={color} onChange={chooseColor} prefixed />
    </Flyout>
  );
}
