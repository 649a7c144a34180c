import {
  GPU_SCENE_ACTIVE_FLAG,
  GPU_SCENE_INVALID_REFERENCE as NONE,
  GPU_SCENE_RECORD_BYTE_LENGTH,
  GPU_SCENE_RECORD_LAYOUT as LAYOUT,
  type GPUSceneBounds,
  type GPUScenePosition,
  type GPUSceneRecord,
  type GPUSceneRecordPatch,
  type GPUSceneStoredRecord,
  IDENTITY,
} from './record';
import { SlotSet } from './slot-set';
import type { GPUSceneMove } from './types';

// The layout again, in 32-bit words.
const WORDS = GPU_SCENE_RECORD_BYTE_LENGTH / 4;
const ID = LAYOUT.objectId / 4;
const FLAGS = LAYOUT.flags / 4;
const GROUP = LAYOUT.groupId / 4;
const GEOMETRY = LAYOUT.geometryId / 4;
const COMMAND = LAYOUT.commandSlot / 4;
const MINIMUM = LAYOUT.boundsMinimum / 4;
const MAXIMUM = LAYOUT.boundsMaximum / 4;
const TRANSFORM = LAYOUT.transform / 4;

/**
 * The CPU's copy of a scene, packed exactly as on the GPU so that an upload is a range of `bytes`.
 * It trusts its caller to have checked ids, values and room.
 */
export class RecordTable {
  readonly bytes: ArrayBuffer;

  private readonly words: Uint32Array;
  private readonly floats: Float32Array;
  private readonly slots = new Map<number, number>();
  private readonly live: SlotSet;
  /** The free slots among the first `everUsed`. All later ones are free too. */
  private readonly vacated: SlotSet;
  private everUsed = 0;

  constructor(readonly capacity: number) {
    this.bytes = new ArrayBuffer(capacity * GPU_SCENE_RECORD_BYTE_LENGTH);
    this.words = new Uint32Array(this.bytes);
    this.floats = new Float32Array(this.bytes);
    this.live = new SlotSet(capacity);
    this.vacated = new SlotSet(capacity);
  }

  /** One past the last live slot. */
  get recordCount(): number {
    return (this.live.greatest() ?? -1) + 1;
  }

  get activeCount(): number {
    return this.slots.size;
  }

  slotOf(id: number): number | undefined {
    return this.slots.get(id);
  }

  idAt(slot: number): number | undefined {
    const at = slot * WORDS;
    return Number.isInteger(slot) && this.words[at + FLAGS] ? this.words[at + ID] : undefined;
  }

  read(slot: number): GPUSceneStoredRecord {
    const { words, floats } = this;
    const at = slot * WORDS;
    const position = (i: number): GPUScenePosition => [floats[i], floats[i + 1], floats[i + 2]];
    return {
      id: words[at + ID],
      bounds: { minimum: position(at + MINIMUM), maximum: position(at + MAXIMUM) },
      transform: floats.slice(at + TRANSFORM, at + TRANSFORM + 16),
      groupId: words[at + GROUP],
      geometryId: words[at + GEOMETRY],
      commandSlot: words[at + COMMAND],
    };
  }

  /** Gives the slot that it took: the lowest free one. */
  insert(record: GPUSceneRecord): number {
    const slot = this.vacated.least() ?? this.everUsed++;
    const at = slot * WORDS;
    this.occupy(slot, record.id);
    this.words[at + ID] = record.id;
    this.words[at + FLAGS] = GPU_SCENE_ACTIVE_FLAG;
    this.words[at + GROUP] = record.groupId ?? NONE;
    this.words[at + GEOMETRY] = record.geometryId ?? NONE;
    this.words[at + COMMAND] = record.commandSlot ?? NONE;
    this.setBounds(at, record.bounds);
    this.floats.set(record.transform ?? IDENTITY, at + TRANSFORM);
    return slot;
  }

  /** Gives the record's slot. */
  patch(patch: GPUSceneRecordPatch): number {
    const slot = this.slots.get(patch.id)!;
    const at = slot * WORDS;
    if (patch.groupId !== undefined) this.words[at + GROUP] = patch.groupId;
    if (patch.geometryId !== undefined) this.words[at + GEOMETRY] = patch.geometryId;
    if (patch.commandSlot !== undefined) this.words[at + COMMAND] = patch.commandSlot;
    if (patch.bounds) this.setBounds(at, patch.bounds);
    if (patch.transform) this.floats.set(patch.transform, at + TRANSFORM);
    return slot;
  }

  /** Gives the slot that it freed, in which only the flags have changed. */
  remove(id: number): number {
    const slot = this.slots.get(id)!;
    this.slots.delete(id);
    this.vacate(slot);
    this.words[slot * WORDS + FLAGS] = 0;
    return slot;
  }

  /** Closes the holes, and zeroes the slots from the last record up to `end`. */
  compact(end: number): GPUSceneMove[] {
    const moves: GPUSceneMove[] = [];
    let to = this.vacated.least() ?? end;
    for (let from = to + 1; from < end; from++) {
      const id = this.idAt(from);
      if (id === undefined) continue;
      this.words.copyWithin(to * WORDS, from * WORDS, (from + 1) * WORDS);
      this.vacate(from);
      this.occupy(to, id);
      moves.push({ id, from, to: to++ });
    }
    this.words.fill(0, this.activeCount * WORDS, end * WORDS);
    return moves;
  }

  /** Fills this table, which is empty, with the other's records and holes. */
  copyFrom(other: RecordTable): void {
    this.everUsed = other.recordCount;
    this.words.set(other.words.subarray(0, this.everUsed * WORDS));
    for (let slot = 0; slot < this.everUsed; slot++) {
      const id = this.idAt(slot);
      if (id === undefined) this.vacate(slot);
      else this.occupy(slot, id);
    }
  }

  private occupy(slot: number, id: number): void {
    this.slots.set(id, slot);
    this.live.add(slot);
    this.vacated.delete(slot);
  }

  private vacate(slot: number): void {
    this.live.delete(slot);
    this.vacated.add(slot);
  }

  private setBounds(at: number, { minimum, maximum }: GPUSceneBounds): void {
    for (let axis = 0; axis < 3; axis++) {
      this.floats[at + MINIMUM + axis] = minimum[axis];
      this.floats[at + MAXIMUM + axis] = maximum[axis];
    }
  }
}
