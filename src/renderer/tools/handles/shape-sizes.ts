/** Which of each shape's sizes have handles, and where those stand. */
import type { ShapeEntry } from '../../../shared/document/node-schema';
import { along, scaled, type Vector } from '../../../shared/geometry/vector';
import { lengthsOf } from '../scene/shape-wires';
import { WORLD_AXES } from '../space';

/** A size, in the shape's own frame. */
export interface Size {
  readonly name: string;
  readonly key: string;
  /** For one of three. */
  readonly index?: number;
  readonly at: Vector;
  readonly outward: Vector;
  /** A full length: the opposite face stays where it is. */
  readonly isSpan?: boolean;
  readonly mayBeZero?: boolean;
}

const [X, Y, Z] = WORLD_AXES;
const SIDES = ['width', 'height', 'depth'];

function spans(name: string, key: string, axis: Vector, half: number, index?: number): Size[] {
  return [1, -1].map((side) => ({
    ...{ name, key, index, isSpan: true },
    at: scaled(axis, side * half),
    outward: scaled(axis, side),
  }));
}

/** @param aside A level direction in which the outline is seen, clear of the gizmo's arrows. */
export function sizesOf(node: ShapeEntry, aside: Vector): Size[] {
  const { radius, topRadius, height, length, tube, depth, thickness, topWidth } = lengthsOf(node);
  const radial = (name: string, key: string, reach: number, y = 0): Size => ({
    ...{ name, key, outward: aside },
    at: along(scaled(Y, y), aside, reach),
  });
  const sides = (): Size[] =>
    WORLD_AXES.flatMap((axis, i) => spans(SIDES[i], 'size', axis, (node.size as Vector)[i] / 2, i));
  switch (node.shape) {
    case 'sphere':
      return [radial('radius', 'radius', radius)];
    case 'box':
    case 'wedge':
    case 'stairs':
    case 'gyroid':
      return sides();
    case 'trapezoid': {
      const [width, tall] = node.size as Vector;
      const at: Vector = [-Math.max(topWidth / 2, width / 8), tall / 2, 0];
      const top = { name: 'top width', key: 'topWidth', at, mayBeZero: true };
      return [
        ...sides().map((size) =>
          size.index === 0 ? { ...size, at: along(size.at, Y, -tall / 2) } : size,
        ),
        // It widens to both sides.
        { ...top, outward: scaled(X, -0.5) },
      ];
    }
    case 'superellipsoid':
    case 'ellipsoid':
      return WORLD_AXES.map((axis, index) => ({
        ...{ name: `${'XYZ'[index]} radius`, key: 'radii', index, outward: scaled(axis, -1) },
        at: scaled(axis, -(node.radii as Vector)[index]),
      }));
    case 'cylinder':
    case 'prism':
    case 'thread':
      return [radial('radius', 'radius', radius), ...spans('height', 'height', Y, height / 2)];
    case 'cone':
      return [
        radial('radius', 'radius', radius, -height / 2),
        {
          ...radial('top radius', 'topRadius', topRadius + radius / 4, height / 2),
          mayBeZero: true,
        },
        ...spans('height', 'height', Y, height / 2),
      ];
    case 'capsule':
      return [
        radial('radius', 'radius', radius),
        ...spans('length', 'length', Y, length / 2 + radius).map((size) => ({
          ...size,
          mayBeZero: true,
        })),
      ];
    case 'roundcone':
      return [
        radial('radius', 'radius', radius, -length / 2),
        {
          ...radial('top radius', 'topRadius', Math.max(topRadius, radius / 4), length / 2),
          mayBeZero: true,
        },
        ...spans('length', 'length', Y, length / 2).map((size, i) => ({
          ...size,
          at: along(size.at, size.outward, [topRadius, radius][i]),
          mayBeZero: true,
        })),
      ];
    case 'lens':
      return [
        radial('radius', 'radius', radius),
        ...spans('thickness', 'thickness', Y, thickness / 2),
      ];
    case 'star': {
      const { tips, innerRadius } = lengthsOf(node);
      // At the tip after the top one and the notch after that, clear of the gizmo's arrows.
      const spoke = (name: string, key: string, reach: number, place: number): Size => {
        const angle = (Math.PI * place) / tips;
        const outward: Vector = [-Math.sin(angle), Math.cos(angle), 0];
        return { name, key, outward, at: scaled(outward, reach) };
      };
      return [
        spoke('radius', 'radius', radius, 2),
        spoke('inner radius', 'innerRadius', innerRadius, 3),
        ...spans('depth', 'depth', Z, depth / 2),
      ];
    }
    case 'torus':
      return [radial('radius', 'radius', radius), radial('tube', 'tube', radius + tube)];
    case 'extrude':
    case 'text':
    case 'svg':
      return spans('depth', 'depth', Z, depth / 2);
    default:
      return [];
  }
}
