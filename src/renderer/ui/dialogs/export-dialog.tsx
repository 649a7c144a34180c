import { type ReactNode, useState } from 'react';

import { asArgument } from '../../../shared/protocol/console-text';
import { EXPORT_FORMATS } from '../../../shared/protocol/file-questions';
import { counted } from '../../../shared/wording';
import { askForFile } from '../actions/files';
import { useDocument } from '../document';
import { runAndTell } from '../session';
import { useEditor } from '../store';
import { closeDialog, Modal } from './modal';

const LEVELS = [0, 1, 2, 3, 4, 5, 6];

interface Choices {
  readonly format: (typeof EXPORT_FORMATS)[number];
  readonly units: string;
  readonly up: string;
  readonly creation: string | undefined;
  readonly lod: number;
}

function conventionOf(format: Choices['format']): Pick<Choices, 'format' | 'units' | 'up'> {
  return { format, units: format.units, up: format.up };
}

/** The dialog opens as it was last used. */
let last: Choices = { ...conventionOf(EXPORT_FORMATS[0]), creation: undefined, lod: 0 };

// A coarse level that suited one world would quietly spoil the next one's print.
useDocument.subscribe(({ arrivals }, before) => {
  if (arrivals !== before.arrivals) last = { ...last, creation: undefined, lod: 0 };
});

async function exportWith(choices: Choices): Promise<void> {
  last = choices;
  const { format, ...options } = choices;
  closeDialog();
  const path = await askForFile(format.name);
  if (path !== undefined)
    await runAndTell(`world.export ${asArgument(path)} ${JSON.stringify(options)}`);
}

function Segments({
  label,
  options,
  value,
  choose,
}: {
  label: string;
  options: Record<string, string>;
  value: string;
  choose: (value: string) => void;
}): ReactNode {
  return (
    <div className="field">
      <span className="label">{label}</span>
      <div className="segmented" role="group" aria-label={label}>
        {Object.entries(options).map(([option, text]) => (
          <button
            key={option}
            type="button"
            aria-pressed={option === value}
            onClick={() => choose(option)}
          >
            {text}
          </button>
        ))}
      </div>
    </div>
  );
}

export function ExportDialog(): ReactNode {
  const creations = useEditor((state) => state.status?.creations) ?? [];
  const [choices, setChoices] = useState(last);
  const set = (changed: Partial<Choices>): void => setChoices({ ...choices, ...changed });
  const { format, units, up, lod } = choices;
  const only = creations.find(({ name }) => name === choices.creation);
  const triangles =
    only?.triangles ?? creations.reduce((sum, each) => sum + each.triangles * each.placements, 0);
  const formats = Object.fromEntries(EXPORT_FORMATS.map(({ name }) => [name, name.toUpperCase()]));
  return (
    <Modal label="Export" className="options-dialog">
      <h2>Export</h2>
      <form action={() => void exportWith({ ...choices, creation: only?.name })}>
        <Segments
          label="Format"
          options={formats}
          value={format.name}
          choose={(wanted) =>
            set(conventionOf(EXPORT_FORMATS.find(({ name }) => name === wanted)!))
          }
        />
        <p className="muted">{format.use}</p>
        <Segments
          label="Units"
          options={{ m: 'Metres', mm: 'Millimetres' }}
          value={units}
          choose={(value) => set({ units: value })}
        />
        <Segments
          label="Up axis"
          options={{ y: 'Y', z: 'Z' }}
          value={up}
          choose={(value) => set({ up: value })}
        />
        <div className="field">
          <span className="label">Contents</span>
          <select
            aria-label="Contents"
            value={only ? creations.indexOf(only) : -1}
            onChange={({ target }) => set({ creation: creations[Number(target.value)]?.name })}
          >
            <option value={-1}>The whole world</option>
            {creations.map(({ name }, i) => (
              <option key={name} value={i}>
                {name}
              </option>
            ))}
          </select>
        </div>
        <div className="field">
          <span className="label">Detail</span>
          <select
            aria-label="Detail"
            value={lod}
            onChange={({ target }) => set({ lod: Number(target.value) })}
          >
            {LEVELS.map((level) => (
              <option key={level} value={level}>
                {level === 0 ? 'Full' : `Level ${level}`}
              </option>
            ))}
          </select>
        </div>
        <p className="muted">
          {counted(triangles, 'triangle')} at full detail. Each level has fewer.
        </p>
        <div className="choices">
          <button type="button" onClick={closeDialog}>
            Cancel
          </button>
          <button className="primary" data-focus disabled={creations.length === 0}>
            Export…
          </button>
        </div>
      </form>
    </Modal>
  );
}
