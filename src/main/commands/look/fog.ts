import { counted, listed } from '../../../shared/wording';
import { switchCommand } from './switch';

interface Details {
  readonly height: boolean;
  readonly volumes: number;
  readonly drawn: number;
  readonly leftOut: readonly string[];
}

export const fogCommand = switchCommand('fog', 'height fog and fog volumes', (details) => {
  const { height, volumes, drawn, leftOut } = details as unknown as Details;
  return [
    height && 'height fog',
    volumes > 0 && `${drawn} of ${counted(volumes, 'volume')} drawn`,
    leftOut.length > 0 && `too many are in view, and these are left out: ${listed(leftOut)}`,
  ]
    .filter(Boolean)
    .join('; ');
});
