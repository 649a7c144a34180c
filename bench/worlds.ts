/** The benchmark worlds, each with the plain callback that the peer contours. */

export interface BenchWorld {
  readonly cell: number;
  readonly shapes: readonly object[];
  /** Positive inside, as Manifold has it. */
  readonly level: (point: readonly number[]) => number;
  /** Half the side of the smallest round-numbered cube that holds the solid. */
  readonly reach: number;
  /** How many times faster than the peer Kiln's contouring must be. */
  readonly target: number;
}

/** Mulberry32, rounded as the numbers in a file would be. */
export function uniformFrom(seed: number): (low: number, high: number) => number {
  return (low, high) => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed);
    return Number((low + ((high - low) * ((mixed ^ (mixed >>> 14)) >>> 0)) / 2 ** 32).toFixed(5));
  };
}

/** Sharp edges on few shapes: a cube, cut by a ball and drilled three ways. */
function csg(): BenchWorld {
  const turns = [
    [0, 0, 0],
    [90, 0, 0],
    [0, 0, 90],
  ];
  return {
    cell: 0.01,
    reach: 0.8,
    target: 12,
    shapes: [
      { shape: 'box', size: [1.5, 1.5, 1.5] },
      { shape: 'sphere', radius: 1, blend: 'intersect' },
      ...turns.map((rotation) => ({
        shape: 'cylinder',
        radius: 0.4,
        height: 3,
        rotation,
        blend: 'subtract',
      })),
    ],
    level([x, y, z]) {
      const box = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) - 0.75;
      const ball = Math.sqrt(x * x + y * y + z * z) - 1;
      const drills = Math.sqrt(Math.min(x * x + z * z, x * x + y * y, y * y + z * z)) - 0.4;
      return -Math.max(box, ball, -drills);
    },
  };
}

/** One chain of 200 smooth unions. */
function blobs(): BenchWorld {
  const between = uniformFrom(1);
  const smooth = 0.1;
  const shapes = Array.from({ length: 200 }, () => ({
    shape: 'sphere',
    position: [between(-2, 2), between(-2, 2), between(-2, 2)],
    radius: between(0.1, 0.3),
    smooth,
  }));
  const balls = Float64Array.from(shapes.flatMap(({ position, radius }) => [...position, radius]));
  return {
    cell: 0.02,
    reach: 2.35,
    target: 25,
    shapes,
    level([x, y, z]) {
      let distance = 1e9;
      for (let i = 0; i < balls.length; i += 4) {
        const dx = x - balls[i],
          dy = y - balls[i + 1],
          dz = z - balls[i + 2];
        const own = Math.sqrt(dx * dx + dy * dy + dz * dz) - balls[i + 3];
        if (own > distance + smooth) continue;
        const overlap = Math.max(smooth - Math.abs(distance - own), 0);
        distance = Math.min(distance, own) - (overlap * overlap) / (4 * smooth);
      }
      return -distance;
    },
  };
}

export const WORLDS: Readonly<Record<string, BenchWorld>> = { csg: csg(), blobs: blobs() };

export interface Dab {
  readonly position: readonly number[];
}

/** A long sculpting history in one creation: a slab, which grows with the count, and then the dabs. */
export function cave(count: number): { cell: number; shapes: Dab[] } {
  const between = uniformFrom(1);
  const half = 0.2 * Math.sqrt(count);
  const dabs = Array.from({ length: count }, (_, i) => ({
    id: `dab${i}`,
    position: [between(-half, half), between(-0.6, 0.3), between(-half, half)],
    ...(i % 3
      ? { shape: 'sphere', radius: between(0.15, 0.5) }
      : {
          shape: 'box',
          size: [between(0.3, 0.9), between(0.3, 0.9), between(0.3, 0.9)],
          rotation: [between(0, 90), between(0, 90), 0],
        }),
    blend: i % 2 ? 'subtract' : 'union',
    smooth: 0.1,
  }));
  const slab = { shape: 'box', size: [2 * half, 3, 2 * half], position: [0, -1.5, 0] };
  return { cell: 0.05, shapes: [slab, ...dabs] };
}
