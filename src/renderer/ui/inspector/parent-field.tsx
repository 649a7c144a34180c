import type { ReactNode } from 'react';

import type { KeyPath } from '../../../shared/document/fault';
import { directionWithin, frameOf, neat, reframing } from '../../../shared/document/frames';
import type { JsonObject } from '../../../shared/document/json';
import { isFacePath } from '../../../shared/document/paths';
import { keysUnder } from '../../../shared/document/views/standing';
import {
  entryAt,
  keyOps,
  parentPathOf,
  placementPathOf,
  placementsIn,
} from '../../../shared/document/written';
import { mapDirection, mapPoint } from '../../../shared/geometry/affine';
import type { Vector } from '../../../shared/geometry/vector';
import type { Op } from '../../../shared/protocol/edits';
import { writtenDirection } from '../../tools/fixtures/fixtures';
import { pointWithin } from '../../tools/space';
import { edits, useDocument } from '../document';
import type { ControlProps } from './changes';
import { Select } from './choice-fields';

/** A longer list is no way to choose. Any other can be set in the source or the console. */
const MOST_LISTED = 1000;

/** It stays where it is, unless the new parent would shear it. */
function reparenting(path: KeyPath, parent: number | undefined): Op[] {
  const { document } = useDocument.getState();
  const entry = entryAt(document, path)!;
  if (isFacePath(path)) return keyOps(path, entry, keysUnder(document, path, parent));
  const from = frameOf(document, parentPathOf(document, path));
  const to = frameOf(
    document,
    parent === undefined ? undefined : placementPathOf(document, parent),
  );
  const moves = reframing(path, entry, from, to) ?? [];
  if (path[0] !== 'lights') {
    const hasScale = path[0] !== 'spawns' && path[0] !== 'teleports';
    return [
      ...keyOps(path, entry, { parent, slot: undefined }),
      ...moves.filter((op) => hasScale || op.path.at(-1) !== 'scale'),
    ];
  }
  const { position, direction } = entry as { position: Vector; direction?: Vector };
  return keyOps(path, entry, {
    ...{ parent, slot: undefined },
    position: pointWithin(to, mapPoint(from, position)).map(neat),
    direction: direction && writtenDirection(directionWithin(to, mapDirection(from, direction))),
  });
}

/** A key that holds a placement's id. */
export function PlacementField(props: ControlProps<number | undefined>): ReactNode {
  const options = placementsIn(useDocument((state) => state.document))
    .filter(({ id }, i) => i < MOST_LISTED || id === props.binding.value)
    .map(({ id, name, creation }) => ({ value: id, text: `${name ?? creation} #${id}` }));
  return (
    <Select<number | undefined>
      {...props}
      options={[{ value: undefined, text: 'none' }, ...options]}
    />
  );
}

/** The placement that a place, a face, a lamp or a volume hangs from. */
export function ParentField({
  document,
  path,
}: {
  document: JsonObject;
  path: KeyPath;
}): ReactNode {
  const parent = entryAt(document, path)!.parent as number | undefined;
  const listed = placementsIn(document).filter(({ id }, i) => i < MOST_LISTED || id === parent);
  return (
    <div className="field">
      <span className="label">Parent</span>
      <select
        aria-label="Parent"
        value={parent ?? ''}
        onChange={({ target: { value } }) =>
          void edits.edit('Set parent', () => reparenting(path, value ? Number(value) : undefined))
        }
      >
        <option value="">none</option>
        {listed.map(({ id, name, creation }) => (
          <option key={id} value={id}>
            {name ?? creation} #{id}
          </option>
        ))}
      </select>
    </div>
  );
}
