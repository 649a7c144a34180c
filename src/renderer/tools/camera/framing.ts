import { type Box, enclosingAll, sizeOf } from '../../../shared/geometry/box';
import { framed } from '../../../shared/geometry/pose';
import { magnitude } from '../../../shared/geometry/vector';
import type { Bench } from '../bench';
import { fixtureBounds } from '../fixtures/chosen';
import { wiresOfPlace } from '../places/place-marks';
import { chosenPlaces } from '../places/places';
import { selectedNodes, wiresOfThing } from '../scene/outlines';
import { boxAround } from '../scene/wires';

/** In the world. */
function selectionBounds(bench: Bench): Box | undefined {
  const [work, lens] = [bench.work(), bench.lens()];
  const { placements } = work.selection;
  const boxes = [
    placements.length > 0 ? bench.boundsOf(placements) : undefined,
    ...selectedNodes(work).map((node) => boxAround(wiresOfThing(node, lens))),
    ...fixtureBounds(bench),
    ...chosenPlaces(bench).map((place) => boxAround(wiresOfPlace(work.document, place))),
  ];
  return enclosingAll(boxes.filter((box) => box !== undefined));
}

/** Of the selection, or else the entered creation, or else all that is shown. */
export function subjectBounds(bench: Bench): Box | undefined {
  const { entered } = bench.work();
  const shown = entered === undefined ? bench.sight().isolated : [entered];
  return selectionBounds(bench) ?? bench.boundsOf(shown.length > 0 ? shown : undefined);
}

export async function frameSubject(bench: Bench): Promise<void> {
  const box = subjectBounds(bench);
  const { width, height } = bench.size();
  if (box && magnitude(sizeOf(box)) > 0)
    await bench.glideTo(framed(bench.sight().pose, box, width / height));
}
