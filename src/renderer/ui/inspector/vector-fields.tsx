import { Link2, Link2Off } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { anglesOf } from '../../../shared/document/frames';
import { affineOf, type Transform } from '../../../shared/geometry/affine';
import { numberControl, type NumberControl } from '../../tools/forms/fields';
import { IconButton } from '../controls/panel-parts';
import { change, type ControlProps } from './changes';
import { NumberField } from './number-field';

type Parts = readonly number[];
type Rotation = NonNullable<Transform['rotation']>;

const AXES = ['X', 'Y', 'Z', 'radius'];
const ANGLE = numberControl({ unit: '°' });
const FACTOR = numberControl({});

export function VectorField({
  label,
  binding,
  parts,
  axes = AXES,
}: ControlProps<Parts> & { parts: readonly NumberControl[]; axes?: readonly string[] }): ReactNode {
  return (
    <div className="vector">
      {parts.map((control, i) => (
        <NumberField
          key={i}
          label={`${label} ${axes[i]}`}
          axis={axes[i]}
          control={control}
          binding={binding.part<number>(i)}
        />
      ))}
    </div>
  );
}

/** A quaternion shows as angles, and is written as angles once it is changed. */
export function RotationField({ label, binding }: ControlProps<Rotation>): ReactNode {
  const angles = binding.as<Parts>(
    (rotation) => (rotation.length === 3 ? rotation : anglesOf(affineOf({ rotation }))),
    (changed) => changed as Rotation,
  );
  return <VectorField label={label} binding={angles} parts={[ANGLE, ANGLE, ANGLE]} />;
}

/** One factor while all three are the same, unless the user has parted them. */
export function ScaleField({ label, binding }: ControlProps<number | Parts>): ReactNode {
  const [isParted, setParted] = useState(false);
  const factors = binding.as<Parts>(
    (scale) => (typeof scale === 'number' ? [scale, scale, scale] : scale),
    (changed) => (changed.every((factor) => factor === changed[0]) ? changed[0] : changed),
  );
  const first = factors.as(
    ([x]) => x,
    (x) => [x, x, x],
  );
  const isEven = !isParted && factors.values.every(([x, y, z]) => x === y && y === z);
  const toggle = (): void => {
    setParted(isEven);
    if (!isEven) void change({ label, binding: factors }, ([x]) => [x, x, x]);
  };
  return (
    <>
      {isEven ? (
        <NumberField label={label} control={FACTOR} binding={first} />
      ) : (
        <VectorField label={label} binding={factors} parts={[FACTOR, FACTOR, FACTOR]} />
      )}
      <IconButton
        icon={isEven ? Link2 : Link2Off}
        label="Same on every axis"
        aria-pressed={isEven}
        onClick={toggle}
      />
    </>
  );
}
