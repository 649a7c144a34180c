/** A layout's panes: a diagram in which they are dragged, and the keys of the one that is chosen there. */
import { BringToFront, Plus, SendToBack, X } from 'lucide-react';
import { type PointerEvent, type ReactNode, useEffect, useRef, useState } from 'react';

import type { JsonObject } from '../../../shared/document/json';
import { layoutSchema, type Pane, type Rect } from '../../../shared/document/views/layout';
import { clamp } from '../../../shared/geometry/vector';
import { capitalized } from '../../../shared/wording';
import { gap, type Point } from '../../tools/bench';
import { Binding } from '../../tools/forms/binding';
import { type Control, type Field, FORMS } from '../../tools/forms/fields';
import { namesFor } from '../../tools/forms/names';
import { variantOf } from '../../tools/outline/labels';
import { draggedRect, type Hold, insetAmong, titleOfPane } from '../../tools/views/pane-rects';
import { openMenu } from '../controls/context-menu';
import { IconButton } from '../controls/panel-parts';
import { useDocument } from '../document';
import { Action } from '../inspector/action';
import { change, type ControlProps, Drag } from '../inspector/changes';
import { Form } from '../inspector/form';
import { VariantField } from '../inspector/object-field';
import { useViewport } from '../viewport/view-store';
import { showLayout } from './view-actions';

type Panes = readonly JsonObject[];

const PANES = FORMS.layout.find(({ key }) => key === 'panes')!.control as Extract<
  Control,
  { kind: 'stack' }
>;
const RECT_PARTS = ['left', 'top', 'width', 'height'];

/** Its middle, and then its sides and corners. */
const HOLDS = [0, -1, 1].flatMap((x) => [0, -1, 1].map((y): Hold => [x, y]));

function parsedPanes(panes: Panes): Pane[] {
  return layoutSchema.parse({ panes }).panes;
}

interface DiagramProps extends ControlProps<Panes> {
  readonly chosen: number;
  readonly choose: (index: number) => void;
}

function Diagram({ chosen, choose, binding }: DiagramProps): ReactNode {
  const panes = parsedPanes(binding.values[0]);
  const aspect = useViewport(({ view }) => (view ? view.width / view.height : 16 / 9));
  const held = useRef<{ follow(to: Point): void; end(way: 'commit' | 'cancel'): void }>(undefined);
  useEffect(() => () => held.current?.end('cancel'), []);

  const grab = (event: PointerEvent<HTMLElement>, index: number, hold: Hold): void => {
    if (event.button !== 0) return;
    const { clientX, clientY, currentTarget, pointerId } = event;
    const diagram = currentTarget.closest('.layout-diagram')!;
    const { width, height } = diagram.getBoundingClientRect();
    const rects = panes.map(({ rect }) => rect);
    let drag: Drag<Rect> | undefined;
    choose(index);
    diagram.setPointerCapture(pointerId);
    held.current = {
      follow(to) {
        if (!drag && gap(to, { x: clientX, y: clientY }) < 3) return;
        const by = [(to.x - clientX) / width, (to.y - clientY) / height] as const;
        drag ??= new Drag({
          label: 'Pane rectangle',
          binding: binding.part(index).part<Rect>('rect'),
        });
        drag.preview(() => draggedRect(rects[index], hold, by, rects.toSpliced(index, 1)));
      },
      end(way) {
        drag?.end(way);
        held.current = undefined;
      },
    };
  };
  const percent = (share: number): string => `${100 * share}%`;
  return (
    <div
      className="layout-diagram"
      role="group"
      aria-label="Diagram of the panes"
      style={{ aspectRatio: clamp(aspect, 1.2, 2.4) }}
      onPointerMove={({ clientX: x, clientY: y }) => held.current?.follow({ x, y })}
      onPointerCancel={() => held.current?.end('cancel')}
      onLostPointerCapture={() => held.current?.end('commit')}
    >
      {panes.map((pane, i) => {
        const [left, top, width, height] = pane.rect.map(percent);
        return (
          <button
            key={i}
            aria-label={`Pane ${i + 1}`}
            aria-pressed={i === chosen}
            style={{ left, top, width, height }}
            onClick={() => choose(i)}
          >
            {titleOfPane(pane)}
            {HOLDS.map((hold) => (
              <i
                key={hold.join()}
                data-x={hold[0]}
                data-y={hold[1]}
                onPointerDown={(event) => grab(event, i, hold)}
              />
            ))}
          </button>
        );
      })}
    </div>
  );
}

function PaneKeys({ binding }: { binding: Binding<JsonObject> }): ReactNode {
  const { fields } = PANES.variants.find(({ name }) => name === variantOf(binding.values[0]))!;
  const { control, fallback } = fields.find(({ key }) => key === 'rect')!;
  const rect = binding.part<Rect | undefined>('rect').or(fallback as Rect);
  const sides = RECT_PARTS.map((name, i): Field => ({
    ...{ key: name, label: capitalized(name), description: "As a share of the view's." },
    ...{ isRequired: true, fallback: undefined },
    control: (control as Extract<Control, { kind: 'vector' }>).parts[i],
  }));
  const named = rect.as<JsonObject>(
    (parts) => Object.fromEntries(RECT_PARTS.map((name, i) => [name, parts[i]])),
    (keys) => RECT_PARTS.map((name) => keys[name]) as Rect,
  );
  return (
    <>
      <VariantField {...PANES} label="Pane type" binding={binding} />
      <Form fields={fields.filter(({ key }) => key !== 'rect')} binding={binding} prefix="Pane " />
      <Form fields={sides} binding={named} prefix="Pane " />
    </>
  );
}

export function LayoutForm({
  binding,
  name,
}: {
  binding: Binding<JsonObject>;
  name: string;
}): ReactNode {
  const [wanted, choose] = useState(0);
  const isShown = useViewport((state) => state.view?.layout === name);
  const list = { label: 'Panes', binding: binding.part<Panes>('panes') };
  const { length } = list.binding.values[0];
  const chosen = Math.min(wanted, length - 1);
  const additions = PANES.variants.map(({ name: type }) => ({
    label: type === 'pane' ? 'Shader Pane' : capitalized(type),
    async choose() {
      const among = type === 'camera' ? 'cameras' : 'shaderPanes';
      const [first] =
        type === 'camera' || type === 'pane'
          ? namesFor(useDocument.getState().document, [], among)
          : [];
      const added = (panes: Panes): Panes => [
        ...panes,
        { type, [type]: first, rect: insetAmong(parsedPanes(panes).map(({ rect }) => rect)) },
      ];
      if (await change(list, added)) choose(length);
    },
  }));
  const shift = async (step: number): Promise<void> => {
    const moved = (panes: Panes): Panes =>
      panes.toSpliced(chosen, 1).toSpliced(chosen + step, 0, panes[chosen]);
    if (await change(list, moved)) choose(chosen + step);
  };
  return (
    <>
      <Form fields={FORMS.layout.filter(({ key }) => key !== 'panes')} binding={binding} />
      <div className="actions">
        <Action act={() => showLayout(isShown ? 'auto' : name)}>
          {isShown ? 'Stop showing it' : 'Show it'}
        </Action>
      </div>
      <h3>
        Panes
        <IconButton
          icon={Plus}
          label="Add a pane"
          aria-haspopup="menu"
          disabled={length >= PANES.most}
          onClick={({ currentTarget }) => openMenu('Panes', additions, currentTarget)}
        />
      </h3>
      <Diagram {...list} chosen={chosen} choose={choose} />
      <div key={chosen} className="card" role="group" aria-label="Chosen pane">
        <h4>
          <span>
            Pane {chosen + 1} of {length}
          </span>
          <IconButton
            icon={BringToFront}
            label="Raise the pane"
            disabled={chosen === length - 1}
            onClick={() => void shift(1)}
          />
          <IconButton
            icon={SendToBack}
            label="Lower the pane"
            disabled={chosen === 0}
            onClick={() => void shift(-1)}
          />
          <IconButton
            icon={X}
            label="Remove the pane"
            disabled={length === 1}
            onClick={() => void change(list, (panes) => panes.toSpliced(chosen, 1))}
          />
        </h4>
        <PaneKeys binding={list.binding.part(chosen)} />
      </div>
    </>
  );
}
