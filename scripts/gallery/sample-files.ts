/** The files that the gallery's examples name. */
import { encode } from 'fast-png';
import { Mesh, TorusKnotGeometry } from 'three';
import { OBJExporter } from 'three/examples/jsm/exporters/OBJExporter.js';

const PIXELS = 128;

function drawing(outline: string): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><path fill-rule="evenodd" d="${outline}"/></svg>`;
}

function hills(): Uint8Array {
  const data = Uint16Array.from({ length: PIXELS ** 2 }, (_, i) => {
    const [x, z] = [i % PIXELS, Math.floor(i / PIXELS)].map((pixel) => (2 * pixel) / PIXELS - 1);
    const peak = (u: number, v: number): number => Math.exp(-7 * ((x - u) ** 2 + (z - v) ** 2));
    const ridges = 0.88 + 0.12 * Math.sin(11 * x + 3 * Math.sin(6 * z)) * Math.cos(9 * z);
    return 0xffff * ridges * (0.08 + 0.85 * peak(0.3, -0.35) + 0.5 * peak(-0.45, 0.2));
  });
  return encode({ width: PIXELS, height: PIXELS, depth: 16, channels: 1, data });
}

export const SAMPLE_FILES: Readonly<Record<string, string | Uint8Array>> = {
  'heart.svg': drawing(
    'M50 92C-22 42 18-14 50 24 82-14 122 42 50 92zM50 68C80 46 64 28 50 44 36 28 20 46 50 68z',
  ),
  'goblet.svg': drawing('M0 100H26V96C6 92 5 88 5 70S36 50 32 0H28C30 36 14 48 0 48z'),
  'hills.png': hills(),
  'knot.obj': new OBJExporter().parse(new Mesh(new TorusKnotGeometry(0.55, 0.18, 240, 40))),
};
