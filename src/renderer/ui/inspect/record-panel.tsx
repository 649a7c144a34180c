/** The picking inspector: the selected placement's record, and the scene that holds it. */
import { type FormEvent, type ReactNode } from 'react';

import type { Vector } from '../../../shared/geometry/vector';
import type { Hit, RecordFacts, SceneFacts } from '../../../shared/protocol/measures';
import { counted, rounded } from '../../../shared/wording';
import type { Viewer } from '../../frame/viewer';
import { GPU_SCENE_RECORD_LAYOUT } from '../../gpu/scene/record';
import { useDocument } from '../document';
import { run } from '../session';
import { useViewport } from '../viewport/view-store';

const MOST_GROUPS_LISTED = 500;

const FIELDS = Object.entries(GPU_SCENE_RECORD_LAYOUT);

function vector(values: Vector): string {
  return values.map((value) => Number(value.toFixed(3))).join(', ');
}

function Facts({ rows }: { rows: Readonly<Record<string, string | number>> }): ReactNode {
  return (
    <dl>
      {Object.entries(rows).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value.toLocaleString('en-US')}</dd>
        </div>
      ))}
    </dl>
  );
}

function Bytes({ words }: Pick<RecordFacts, 'words'>): ReactNode {
  return (
    <div className="words" role="group" aria-label="The record's bytes">
      {words.map((word, i) => {
        const field = FIELDS.findLastIndex(([, offset]) => offset <= 4 * i);
        return (
          <code key={i} data-odd={field % 2 === 1} title={`byte ${4 * i}: ${FIELDS[field][0]}`}>
            {word.toString(16).padStart(8, '0')}
          </code>
        );
      })}
    </div>
  );
}

function Actions({ id }: Pick<RecordFacts, 'id'>): ReactNode {
  const move = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const steps = new FormData(event.currentTarget).getAll('step').map(Number);
    const placements = useDocument.getState().document.placements as
      readonly { id: number; position?: Vector }[] | undefined;
    const from = placements?.find((placement) => placement.id === id)?.position;
    void run(
      `world.move ${id} ${JSON.stringify(steps.map((step, i) => rounded((from?.[i] ?? 0) + step, 12)))}`,
      true,
    );
  };
  return (
    <form className="actions" onSubmit={move}>
      {['X', 'Y', 'Z'].map((axis) => (
        <input
          key={axis}
          name="step"
          type="number"
          step="any"
          aria-label={`Step along ${axis}`}
          title={`Metres along ${axis}, in its parent's frame`}
          defaultValue={axis === 'X' ? 1 : 0}
        />
      ))}
      <button type="submit">Move</button>
      <button type="button" onClick={() => void run(`world.remove ${id}`, true)}>
        Remove
      </button>
    </form>
  );
}

function Picked({ record, hit }: { record: RecordFacts; hit: Hit | undefined }): ReactNode {
  const { id, slot, byteOffset, creation, groupId, geometryId, commandSlot, bounds } = record;
  return (
    <section aria-label="Record">
      <h3>Record</h3>
      <Facts
        rows={{
          Id: String(id),
          Creation: creation,
          Slot: slot,
          Bytes: `${byteOffset.toLocaleString('en-US')} to ${(byteOffset + 4 * record.words.length).toLocaleString('en-US')}`,
          Group: groupId,
          Geometry: geometryId,
          Command: commandSlot ?? 'none',
          'Bounds from': vector(bounds.min),
          'Bounds to': vector(bounds.max),
        }}
      />
      <Bytes words={record.words} />
      <Actions id={id} />
      {hit?.id === id && (
        <>
          <h3>Clicked surface</h3>
          <Facts
            rows={{
              Position: vector(hit.position),
              Normal: vector(hit.normal),
              Material: hit.material ?? 'default',
              Level: `${hit.level}, within ${rounded(1000 * hit.error, 2)} mm`,
              Triangle: hit.triangle,
            }}
          />
        </>
      )}
    </section>
  );
}

function Scene({ facts, viewer }: { facts: SceneFacts; viewer: Viewer }): ReactNode {
  const { capacity, recordCount, activeCount, outputByteLength, groups, lastUpload } = facts;
  const hidden = useViewport((state) => state.view!.hiddenGroups);
  const toggle = (name: string): void =>
    viewer.change({
      hiddenGroups: hidden.includes(name)
        ? hidden.filter((other) => other !== name)
        : [...hidden, name],
    });
  const upload =
    lastUpload &&
    `${counted(lastUpload.uploadedByteLength, 'byte')} in ${counted(lastUpload.writeCount, 'write')}`;
  return (
    <section aria-label="Scene">
      <h3>Scene</h3>
      <Facts
        rows={{
          Records: activeCount,
          Holes: recordCount - activeCount,
          Capacity: capacity,
          Memory: counted(outputByteLength, 'byte'),
          'Last upload': upload ?? 'none',
        }}
      />
      <div className="actions">
        <button
          disabled={recordCount === activeCount}
          title="Closes the holes that removals have left"
          onClick={() => viewer.compact()}
        >
          Compact
        </button>
      </div>
      <h3>
        Groups <span>Records</span>
      </h3>
      {groups.slice(0, MOST_GROUPS_LISTED).map(({ id, creation, records }) => (
        <label key={id} className="group">
          <input
            type="checkbox"
            checked={!hidden.includes(creation)}
            onChange={() => toggle(creation)}
          />
          <span>{creation}</span>
          <span aria-hidden>{records.toLocaleString('en-US')}</span>
        </label>
      ))}
      {groups.length > MOST_GROUPS_LISTED && (
        <p className="empty">The console's scene.show reaches the rest.</p>
      )}
    </section>
  );
}

export function RecordPanel(): ReactNode {
  const viewer = useViewport((state) => state.viewer);
  const hit = useViewport((state) => state.picked);
  const changes = useViewport((state) => state.records);
  const id = useDocument((state) => state.selection.placements.at(-1));
  if (!viewer?.canDraw || changes === 0) return null;
  const record = id === undefined ? null : viewer.recordFacts(id);
  return (
    <div className="inspect">
      {record ? (
        <Picked record={record} hit={hit} />
      ) : (
        <p className="empty">Click an object to see its record.</p>
      )}
      <Scene facts={viewer.sceneFacts()} viewer={viewer} />
    </div>
  );
}
