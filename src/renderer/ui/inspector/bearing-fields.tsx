import type { ReactNode } from 'react';

import { normalized, scaled, type Vector } from '../../../shared/geometry/vector';
import { writtenDirection } from '../../tools/fixtures/fixtures';
import { type Bearing, bearingOf, towards } from '../../tools/fixtures/sun-dome';
import type { Binding } from '../../tools/forms/binding';
import { numberControl } from '../../tools/forms/fields';
import { snapped } from '../../tools/snap';
import { NumberField } from './number-field';

/** In degrees: a written direction is truer than this. */
const SHOWN_STEP = 0.01;

const PARTS = [
  ['azimuth', 'Azimuth', 'Where it stands, from -Z round to +X', numberControl({ unit: '°' })],
  [
    'elevation',
    'Elevation',
    'Above the horizon',
    numberControl({ unit: '°', minimum: -90, maximum: 90 }),
  ],
] as const;

function shownBearing(direction: Vector): Bearing {
  const { azimuth, elevation } = bearingOf(scaled(normalized(direction), -1));
  return { azimuth: snapped(azimuth, SHOWN_STEP), elevation: snapped(elevation, SHOWN_STEP) };
}

/** A sun's direction as two angles. */
export function BearingFields({ direction }: { direction: Binding<Vector> }): ReactNode {
  const bearing = direction.as(shownBearing, (each) => writtenDirection(scaled(towards(each), -1)));
  return PARTS.map(([key, label, title, control]) => (
    <div key={key} className="field">
      <span className="label" title={title}>
        {label}
      </span>
      <NumberField label={label} control={control} binding={bearing.part(key)} />
    </div>
  ));
}
