/** The palette's pictures: each shape in clay, lit from the upper left. */
import type { ReactNode } from 'react';

const [LIGHT, MIDDLE, DARK] = ['#f3cfb0', '#d99a6c', '#a5643d'];
const [BALL, ROLL] = ['url(#clay-ball)', 'url(#clay-roll)'];

type Face = readonly [outline: string, fill: string];

const CUBE: readonly Face[] = [
  ['M16 3 28 9 16 15 4 9z', LIGHT],
  ['M4 9 16 15v14L4 23z', MIDDLE],
  ['M28 9 16 15v14l12-6z', DARK],
];

const PICTURES: Readonly<Partial<Record<string, readonly Face[]>>> = {
  sphere: [['M4 16a12 12 0 1 0 24 0 12 12 0 1 0-24 0z', BALL]],
  box: CUBE,
  cylinder: [
    ['M6 8v16a10 4.5 0 0 0 20 0V8z', ROLL],
    ['M6 8a10 4.5 0 1 0 20 0 10 4.5 0 1 0-20 0z', LIGHT],
  ],
  cone: [['M16 3 5.2 23.5a11 4.8 0 1 0 21.6 0z', ROLL]],
  capsule: [['M9 10a7 7 0 0 1 14 0v12a7 7 0 0 1-14 0z', ROLL]],
  torus: [['M2 16a14 9.5 0 1 0 28 0 14 9.5 0 1 0-28 0zM10.5 15q5.5-4.5 11 0-5.5 4-11 0z', BALL]],
  ellipsoid: [['M2 16a14 8.5 0 1 0 28 0 14 8.5 0 1 0-28 0z', BALL]],
  plane: [
    ['M2 15l14 7v3L2 18z', MIDDLE],
    ['M30 15l-14 7v3l14-7z', DARK],
    ['M16 8l14 7-14 7-14-7z', LIGHT],
  ],
  extrude: [
    ['M4 8l6-4h9l-6 4zM13 19l6-4h10l-6 4z', LIGHT],
    ['M13 8l6-4v11l-6 4zM23 19l6-4v9l-6 4z', DARK],
    ['M4 8h9v11h10v9H4z', MIDDLE],
  ],
  revolve: [
    ['M10 5q4 4 1 8c-7 5-6 10-1 14q6 3 12 0c5-4 6-9-1-14q-3-4 1-8z', ROLL],
    ['M10 5a6 2 0 1 0 12 0 6 2 0 1 0-12 0z', LIGHT],
  ],
  path: [
    [
      'M3.5 23C4 13 11 10 16 14c5 4 8 1 9.5-7a2 2 0 0 1 4 .5C29 19 21 25 14 20q-3-2-3.5 4a3.5 3.5 0 0 1-7-1z',
      BALL,
    ],
  ],
  roundcone: [['M12.1 6.2a4 4 0 0 1 7.8 0l3.9 13.4a8.1 8.1 0 1 1-15.6 0z', BALL]],
  prism: [
    ['M4 9l6 4.5v15L4 24z', MIDDLE],
    ['M10 13.5h12v15H10z', '#c4845a'],
    ['M22 13.5 28 9v15l-6 4.5z', DARK],
    ['M4 9l6-4.5h12L28 9l-6 4.5H10z', LIGHT],
  ],
  star: [
    ['M17.5 4l3.6 8.6 9.3.8-7.1 6.1 2.1 9.1-7.9-4.9-7.9 4.9 2.1-9.1-7.1-6.1 9.3-.8z', DARK],
    ['M15 2.5l3.6 8.6 9.3.8-7.1 6.1 2.1 9.1-7.9-4.9-7.9 4.9 2.1-9.1-7.1-6.1 9.3-.8z', BALL],
  ],
  trapezoid: [
    ['M8 11l6-5h10l-6 5z', LIGHT],
    ['M18 11l6-5 6 16-6 5z', DARK],
    ['M8 11h10l6 16H2z', MIDDLE],
  ],
  wedge: [
    ['M2 21 18 5l11 4-16 19z', LIGHT],
    ['M13 28 29 9v13z', DARK],
  ],
  stairs: [
    ['M3 28v-7h7v-6.5h7V8h7v20z', MIDDLE],
    ['M3 21l5-4h2v4zM10 14.5l5-4h2v4zM17 8l5-4h7l-5 4z', LIGHT],
    ['M24 8l5-4v20l-5 4z', DARK],
  ],
  lens: [
    ['M2 16q14 16 28 0z', DARK],
    ['M2 16q14-17 28 0-14 7-28 0z', BALL],
  ],
  superellipsoid: [['M3 16C3 8 5 6 16 6s13 2 13 10-2 10-13 10S3 24 3 16z', BALL]],
  gyroid: [
    ['M4 4h24v24H4z', '#5f3a26'],
    ['M4 6q6-5 12 0t12 0v4q-6 5-12 0t-12 0zM4 22q6-5 12 0t12 0v4q-6 5-12 0t-12 0z', MIDDLE],
    ['M4 14q6 5 12 0t12 0v4q-6-5-12 0t-12 0z', LIGHT],
  ],
  thread: [
    ['M10 4h12v24H10z', DARK],
    [
      'M7 9.5 10 7l12-3 3 1.5L22 8l-12 3zM7 15.5l3-2.5 12-3 3 1.5-3 2.5-12 3zM7 21.5l3-2.5 12-3 3 1.5-3 2.5-12 3zM7 27.5l3-2.5 12-3 3 1.5-3 2.5-12 3z',
      ROLL,
    ],
  ],
  text: [
    ['M4 7l3-3h21v6l-3 3h-4.5v12l-3 3h-6V13H4z', DARK],
    ['M4 7l3-3h21l-3 3z', LIGHT],
    ['M4 7h21v6h-7.5v15h-6V13H4z', MIDDLE],
  ],
};

/** Once in the page, for every picture. */
export function ClayShading(): ReactNode {
  const stops = [LIGHT, MIDDLE, DARK].map((color, i) => (
    <stop key={color} offset={i / 2} stopColor={color} />
  ));
  return (
    <svg width={0} height={0} aria-hidden style={{ position: 'absolute' }}>
      <radialGradient id="clay-ball" cx={0.35} cy={0.28} r={0.75}>
        {stops}
      </radialGradient>
      <linearGradient id="clay-roll">{stops}</linearGradient>
    </svg>
  );
}

export function ShapePicture({ shape, size }: { shape: string; size: number }): ReactNode {
  return (
    <svg width={size} height={size} viewBox="0 0 32 32" aria-hidden>
      {(PICTURES[shape] ?? CUBE).map(([outline, fill]) => (
        <path key={outline} d={outline} fill={fill} fillRule="evenodd" />
      ))}
    </svg>
  );
}
