import type { ReactNode } from 'react';

import { TEXTURE_SIZES } from '../../../shared/document/export-schema';
import type { Choices } from '../../tools/forms/export-choices';
import { Menu, Row, Tick } from './dialog-fields';

/** In texels to the metre, from a city's to a figurine's. */
const DENSITIES = [16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384];

interface Props {
  readonly choices: Choices;
  readonly set: (changed: Partial<Choices>) => void;
}

export function TextureRows({ choices, set }: Props): ReactNode {
  const { textures, texelDensity, textureSize } = choices;
  const densities = [0, ...DENSITIES, texelDensity].map((density): [number, string] => [
    density,
    density === 0 ? 'Automatic density' : `${density} texels a metre`,
  ]);
  return (
    <>
      <Row label="Textures">
        <Tick value={textures} choose={(value) => set({ textures: value })}>
          Bake images, patterns and shaders
        </Tick>
      </Row>
      {textures && (
        <Row label="">
          <Menu
            label="Texel density"
            options={Object.fromEntries(densities)}
            value={String(texelDensity)}
            choose={(value) => set({ texelDensity: Number(value) })}
          />
          <Menu
            label="Largest texture"
            options={Object.fromEntries(TEXTURE_SIZES.map((size) => [size, `Up to ${size} wide`]))}
            value={String(textureSize)}
            choose={(value) => set({ textureSize: Number(value) as Choices['textureSize'] })}
          />
        </Row>
      )}
    </>
  );
}
