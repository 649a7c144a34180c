import { capitalized } from '../../wording';

const TITLES: Readonly<Partial<Record<string, string>>> = {
  roundcone: 'Round Cone',
  heightmap: 'Height Map',
  svg: 'SVG',
  svgrevolve: 'Revolved SVG',
};

/** What menus and the palette call a shape. */
export function shapeTitle(shape: string): string {
  return TITLES[shape] ?? capitalized(shape);
}
