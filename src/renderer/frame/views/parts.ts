/** The part of a picture that a view through an opening fills. */
import { clamp } from '../../../shared/geometry/vector';
import type { Size } from '../../../shared/protocol/messages';
import type { Area } from '../../../shared/views/layouts';

/** In pixels around an opening, for the samples at its edge. */
const BORDER = 2;

/** Of a size's shape and at least so many of the parent's pixels to each of its own, around an area. */
export function partAround(area: Area, size: Size, parent: Size, least: number): Area {
  const scale = Math.max(least, area.width / size.width, area.height / size.height);
  const corner = (from: number, length: number, own: number, whole: number): number =>
    own >= whole
      ? Math.round((whole - own) / 2)
      : clamp(Math.round(from + (length - own) / 2), 0, whole - own);
  const [width, height] = [scale * size.width, scale * size.height];
  const x = corner(area.x, area.width, width, parent.width);
  return { x, y: corner(area.y, area.height, height, parent.height), width, height };
}

export function withBorder({ x, y, width, height }: Area, parent: Size): Area {
  const [left, top] = [x, y].map((edge) => Math.max(Math.floor(edge) - BORDER, 0));
  return {
    x: left,
    y: top,
    width: Math.min(Math.ceil(x + width) + BORDER, parent.width) - left,
    height: Math.min(Math.ceil(y + height) + BORDER, parent.height) - top,
  };
}
