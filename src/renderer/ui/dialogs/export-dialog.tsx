import { type ReactNode, useState } from 'react';

import {
  exportSchema,
  FORMAT_NAMES,
  type FormatName,
  type RememberedExports,
} from '../../../shared/document/export-schema';
import type { JsonObject } from '../../../shared/document/json';
import { formatLength, parseLength, parseNumber } from '../../../shared/document/units';
import { LIMITS } from '../../../shared/limits';
import { asArgument } from '../../../shared/protocol/console-text';
import { counted } from '../../../shared/wording';
import { type Choices, choicesFor, type Detail, optionsOf } from '../../tools/forms/export-choices';
import { roundStep } from '../../tools/forms/initial';
import { askForFile } from '../actions/files';
import { useDocument } from '../document';
import { runAndTell } from '../session';
import { useEditor } from '../store';
import { Amount, Menu, Row, Segments, Tick } from './dialog-fields';
import { TextureRows } from './export-textures';
import { closeDialog, Modal } from './modal';

const USES: Record<FormatName, string> = {
  glb: 'Game engines. Materials, linked copies, animation, lights and empties.',
  obj: 'Modellers. Its materials go in an MTL file beside it.',
  ply: 'Mesh tools. A colour for each vertex.',
  stl: '3D printers. Triangles alone.',
  '3mf': '3D printers. Colours, names and linked copies.',
};

const DETAILS: Record<Detail, string> = {
  full: 'Full',
  error: 'Within an error',
  triangles: 'A number of triangles',
  lod: "One of the view's levels",
  raw: 'The raw lattice',
};

const DETAIL_NOTES: Record<Detail, string> = {
  full: 'Flat faces are merged. Nothing of the shape is lost.',
  error: 'No surface strays farther than this. It stays watertight.',
  triangles: 'For the whole file. It stays watertight.',
  lod: 'As many triangles as the view draws at that level.',
  raw: 'Even triangles of about a cell, and paint by whole cells.',
};

/** From 1 up to this, with its text. */
function numbered(most: number, text: (number: number) => string): Record<string, string> {
  return Object.fromEntries(Array.from({ length: most }, (_, i) => [i + 1, text(i + 1)]));
}

async function exportWith(choices: Choices): Promise<void> {
  closeDialog();
  const path = await askForFile(choices.format);
  if (path !== undefined)
    await runAndTell(`world.export ${asArgument(path)} ${JSON.stringify(optionsOf(choices))}`);
}

interface Props {
  readonly choices: Choices;
  readonly set: (changed: Partial<Choices>) => void;
}

function ContentsRows({ choices: { contents, fuse }, set }: Props): ReactNode {
  const creations = Object.keys(useDocument(({ document }) => document.creations as JsonObject));
  const selected = useDocument(({ selection }) => selection.placements.length);
  const choose = (value: string): void =>
    set({
      contents: /^\d/.test(value) ? { creation: creations[Number(value)] } : (value as 'each'),
    });
  return (
    <>
      <Row label="Contents">
        <select
          aria-label="Contents"
          value={typeof contents === 'object' ? creations.indexOf(contents.creation) : contents}
          onChange={({ target }) => choose(target.value)}
        >
          <option value="world">The whole world</option>
          <option value="selection" disabled={selected === 0}>
            The selection ({counted(selected, 'placement')})
          </option>
          <option value="each">A file for each creation</option>
          <optgroup label="One creation">
            {creations.map((name, i) => (
              <option key={name} value={i}>
                {name}
              </option>
            ))}
          </optgroup>
        </select>
      </Row>
      {contents === 'each' && (
        <p className="muted">Each is named as you choose, with its creation added.</p>
      )}
      <Row label="">
        <Tick value={fuse} choose={(value) => set({ fuse: value })}>
          Fuse what overlaps into one solid
        </Tick>
      </Row>
    </>
  );
}

function DetailRows({ choices, set }: Props): ReactNode {
  const { format, detail, lod } = choices;
  const units = useDocument((state) => state.units);
  const baked = useEditor((state) => state.status?.creations) ?? [];
  const finest = baked.reduce((least, { cell }) => Math.min(least, cell), 1);
  const all = baked.reduce((sum, each) => sum + each.triangles, 0);
  const { error = roundStep(finest / 4), triangles = Math.max(roundStep(all / 20 || 1), 100) } =
    choices;
  const within = (least: number, most: number, value?: number): number | undefined =>
    value !== undefined && value >= least && value <= most ? value : undefined;
  return (
    <>
      <Row label="Detail">
        <Menu
          label="Detail"
          options={DETAILS}
          value={detail}
          choose={(value) => set({ detail: value, error, triangles })}
        />
        {detail === 'error' && (
          <Amount
            key={format}
            label="Error"
            first={formatLength(error, units)}
            read={(text) => within(1e-9, LIMITS.metres, parseLength(text, units))}
            advice="Type a length, such as 0.2 mm."
            choose={(value) => set({ error: value })}
          />
        )}
        {detail === 'triangles' && (
          <Amount
            key={format}
            label="Triangles"
            first={String(triangles)}
            read={(text) => within(4, LIMITS.triangles, parseNumber(text, ''))}
            advice="Type a number of 4 or more."
            choose={(value) => set({ triangles: Math.round(value) })}
          />
        )}
        {detail === 'lod' && (
          <Menu
            label="Level"
            options={numbered(Math.max(lod, 6), (level) => `Level ${level}`)}
            value={String(lod)}
            choose={(value) => set({ lod: Number(value) })}
          />
        )}
      </Row>
      <p className="muted">{DETAIL_NOTES[detail]}</p>
    </>
  );
}

function EngineRows({ choices, set }: Props): ReactNode {
  const { format, contents, uvs, levels, lights, cameras, motion, preset } = choices;
  const isGlb = format === 'glb';
  return (
    <>
      {(isGlb || format === 'obj') && (
        <Segments
          label="UVs"
          options={{ none: 'None', texture: 'Texture', ...(isGlb && { lightmap: 'And lightmap' }) }}
          value={uvs}
          choose={(value) => set({ uvs: value })}
        />
      )}
      {isGlb && preset === 'none' && (
        <Row label="Levels">
          <Menu
            label="Levels"
            options={{
              0: 'No coarser levels',
              ...numbered(Math.max(levels, 6), (count) => counted(count, 'coarser level')),
            }}
            value={String(levels)}
            choose={(value) => set({ levels: Number(value) })}
          />
        </Row>
      )}
      {isGlb && (
        <Row label="With">
          <Tick value={motion} choose={(value) => set({ motion: value })}>
            Motion
          </Tick>
          {contents === 'world' && (
            <>
              <Tick value={lights} choose={(value) => set({ lights: value })}>
                Lights
              </Tick>
              <Tick value={cameras} choose={(value) => set({ cameras: value })}>
                Cameras
              </Tick>
            </>
          )}
        </Row>
      )}
    </>
  );
}

/** It opens on what the world remembers, and an export makes the world remember it. */
export function ExportDialog(): ReactNode {
  const document = useDocument((state) => state.document);
  const remembered: RememberedExports = exportSchema.parse(document.export ?? {});
  const [choices, setChoices] = useState(() => choicesFor(remembered, remembered.format ?? 'glb'));
  const set = (changed: Partial<Choices>): void => setChoices({ ...choices, ...changed });
  const { format, contents, units, up, preset } = choices;
  const isPicked = contents !== 'world' && contents !== 'each';
  return (
    <Modal label="Export" className="options-dialog export-dialog">
      <h2>Export</h2>
      <p className="muted">The world remembers the settings of each format.</p>
      <form action={() => void exportWith(choices)}>
        <Segments
          label="Format"
          options={Object.fromEntries(FORMAT_NAMES.map((name) => [name, name.toUpperCase()]))}
          value={format}
          choose={(name) => set({ ...choicesFor(remembered, name), ...(isPicked && { contents }) })}
        />
        <p className="muted">{USES[format]}</p>
        {format === 'glb' && (
          <Segments
            label="Engine"
            options={{ none: 'Any', godot: 'Godot' }}
            value={preset}
            choose={(value) => set({ preset: value })}
          />
        )}
        {preset === 'godot' && (
          <p className="muted">Adds simplified collision, and scales the lights to its energies.</p>
        )}
        <ContentsRows choices={choices} set={set} />
        <DetailRows choices={choices} set={set} />
        {preset === 'none' && (
          <>
            {' '}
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
          </>
        )}
        <EngineRows choices={choices} set={set} />
        {format === 'glb' && <TextureRows choices={choices} set={set} />}
        <div className="choices">
          <button type="button" onClick={closeDialog}>
            Cancel
          </button>
          <button
            className="primary"
            data-focus
            disabled={Object.keys(document.creations as JsonObject).length === 0}
          >
            Export…
          </button>
        </div>
      </form>
    </Modal>
  );
}
