/** The step by which a balanced tree of boxes is sorted. */

type Keys = Float32Array | Float64Array;

function widestOf(order: Uint32Array, centres: readonly Keys[]): Keys {
  const spreads = centres.map((keys) => {
    let least = Infinity;
    let most = -Infinity;
    for (let i = 0; i < order.length; i++) {
      least = Math.min(least, keys[order[i]]);
      most = Math.max(most, keys[order[i]]);
    }
    return most - least;
  });
  return centres[spreads.indexOf(Math.max(...spreads))];
}

/**
 * Moves the items so that none before `middle` lies beyond any from there on, along the axis on which they spread the most.
 * @param centres For each axis, by item.
 */
export function halve(order: Uint32Array, centres: readonly Keys[], middle: number): void {
  const keys = widestOf(order, centres);
  for (let low = 0, high = order.length - 1; low < high;) {
    const pivot = keys[order[(low + high) >> 1]];
    let i = low;
    let j = high;
    while (i <= j) {
      while (keys[order[i]] < pivot) i++;
      while (keys[order[j]] > pivot) j--;
      if (i > j) break;
      const moved = order[i];
      order[i++] = order[j];
      order[j--] = moved;
    }
    if (middle <= j) high = j;
    else if (middle >= i) low = i;
    else return;
  }
}
