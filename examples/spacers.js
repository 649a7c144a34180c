// Prints to order: one part in several sizes, each as an STL in millimetres. A size that cannot be is refused.
import { createWorld, Refusal } from 'kiln';

/**
 * @param {number} bore Its diameter, in millimetres.
 * @param {number} height In millimetres.
 * @returns {import('kiln').SolidNode[]}
 */
function spacer(bore, height) {
  const [radius, length] = [bore / 2000, height / 1000];
  return [
    { shape: 'cylinder', radius: radius + 0.002, height: length, position: [0, length / 2, 0] },
    { shape: 'cylinder', radius, height: 3 * length, blend: 'subtract' },
  ];
}

for (const [bore, height] of [
  [3, 5],
  [5, 8],
  [4, 0],
]) {
  try {
    const creations = { spacer: { cell: 0.0003, shapes: spacer(bore, height) } };
    const { files, triangles } = await createWorld({ kiln: 1, creations }).export(
      `spacer-${bore}x${height}.stl`,
    );
    console.log(`${files[0]}: ${triangles} triangles`);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    console.log(`${bore}x${height} is refused:\n${error.message}`);
  }
}
