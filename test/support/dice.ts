/** Ways to choose, from a source of numbers from 0 up to 1. */
export function dice(random) {
  const below = (count) => Math.floor(random() * count);
  const pick = (items) => items[below(items.length)];
  const chance = (share) => random() < share;
  const some = (most, make) => Array.from({ length: below(most + 1) }, (_, i) => make(i));
  return { below, pick, chance, some, point: () => [below(9), below(9) / 4, -1 - below(9)] };
}
