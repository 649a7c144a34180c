import { createContext, type ReactNode, useContext } from 'react';

import type { KeyPath } from '../../../shared/document/fault';
import { type Named, namesFor } from '../../tools/forms/names';
import { useDocument } from '../document';
import type { ControlProps } from './changes';
import { Select } from './choice-fields';

/** Of the first of the things in the inspector. */
export const PathContext = createContext<KeyPath>([]);

/** A key that names something of the world. With no slot, clip or figure to name, it takes no room. */
export function NameRow({
  among,
  caption,
  ...props
}: ControlProps<string | undefined> & { among: Named; caption: ReactNode }): ReactNode {
  const path = useContext(PathContext);
  const document = useDocument((state) => state.document);
  const options = namesFor(document, path, among).map((value) => ({ value, text: value }));
  return (
    (options.length > 0 || !['slots', 'clips', 'creations'].includes(among)) && (
      <div className="field">
        {caption}
        <Select<string | undefined>
          {...props}
          options={[{ value: undefined, text: 'none' }, ...options]}
        />
      </div>
    )
  );
}
