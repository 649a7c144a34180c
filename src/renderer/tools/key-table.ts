/** The viewport's keys. Letters and signs are named by what they type, and the numpad's by place. */

interface Binding {
  readonly group: 'Tools' | 'Editing' | 'View';
  readonly label: string;
  /** The first is the one that tooltips show. */
  readonly keys: readonly string[];
}

function binding(group: Binding['group'], label: string, ...keys: string[]): Binding {
  return { group, label, keys };
}

export const KEY_TABLE = {
  select: binding('Tools', 'Select', 'Q'),
  move: binding('Tools', 'Move', 'W'),
  turn: binding('Tools', 'Turn', 'E'),
  scale: binding('Tools', 'Scale', 'T'),
  shape: binding('Tools', 'Place a shape', 'A'),
  brush: binding('Tools', 'Brush', 'B'),
  draw: binding('Tools', 'Draw point by point', 'P'),
  scatter: binding('Tools', 'Scatter', 'K'),
  measure: binding('Tools', 'Measure', 'M'),
  section: binding('Tools', 'Section', 'C'),
  union: binding('Tools', 'Add', '1'),
  subtract: binding('Tools', 'Carve', '2'),
  intersect: binding('Tools', 'Intersect', '3'),
  paint: binding('Tools', 'Paint', '4'),
  smaller: binding('Tools', 'Smaller brush or shape', '['),
  larger: binding('Tools', 'Larger brush or shape', ']'),
  symmetry: binding('Tools', 'Symmetry in X', 'Y'),

  moveNow: binding('Editing', 'Move with the pointer; then X, Y, Z or a length', 'G'),
  turnNow: binding('Editing', 'Turn with the pointer; then X, Y, Z or an angle', 'R'),
  scaleNow: binding('Editing', 'Scale with the pointer; then X, Y, Z or a factor', 'S'),
  duplicateNow: binding('Editing', 'Duplicate, and move the copy with the pointer', 'Shift+D'),
  axes: binding('Editing', 'Local or world axes', 'X'),
  snap: binding('Editing', 'Snap to the grid and to angles', 'N'),
  surfaceSnap: binding('Editing', 'Snap to surfaces', 'Shift+N'),
  nudgeLeft: binding('Editing', 'Nudge left', 'ArrowLeft', 'Shift+ArrowLeft'),
  nudgeRight: binding('Editing', 'Nudge right', 'ArrowRight', 'Shift+ArrowRight'),
  nudgeUp: binding('Editing', 'Nudge up', 'ArrowUp', 'Shift+ArrowUp'),
  nudgeDown: binding('Editing', 'Nudge down', 'ArrowDown', 'Shift+ArrowDown'),
  nudgeAway: binding('Editing', 'Nudge away', 'PageUp', 'Shift+PageUp'),
  nudgeNearer: binding('Editing', 'Nudge nearer', 'PageDown', 'Shift+PageDown'),
  nextPoint: binding('Editing', 'Next point of a path or profile', 'J'),
  previousPoint: binding('Editing', 'Previous point', 'Shift+J'),
  insertPoint: binding('Editing', 'Insert a point after it', 'I'),
  enterOrLeave: binding('Editing', 'Enter or leave a creation', 'Tab'),
  confirm: binding('Editing', 'Finish; or click in the middle of the view', 'Enter'),
  back: binding('Editing', 'Cancel, put the tool down, deselect or leave', 'Escape'),

  frame: binding('View', 'Frame the selection', 'F', 'NumpadDecimal'),
  front: binding('View', 'From the front, and then the back', '7', 'Numpad1'),
  right: binding('View', 'From the right, and then the left', '8', 'Numpad3'),
  top: binding('View', 'From the top, and then the bottom', '9', 'Numpad7'),
  projection: binding('View', 'Orthographic or perspective', '5', 'Numpad5'),
  orbitLeft: binding('View', 'Orbit left', 'Numpad4'),
  orbitRight: binding('View', 'Orbit right', 'Numpad6'),
  orbitUp: binding('View', 'Orbit up', 'Numpad8'),
  orbitDown: binding('View', 'Orbit down', 'Numpad2'),
  zoomIn: binding('View', 'Zoom in', '=', '+', 'NumpadAdd'),
  zoomOut: binding('View', 'Zoom out', '-', 'NumpadSubtract'),
  fourWay: binding('View', 'Four views or one', '6'),
  lookThrough: binding('View', 'Look through a camera, or back', '0', 'Numpad0'),
  ghosts: binding('View', 'Ghosts of cutters', 'O'),
  lightIcons: binding('View', 'Icons of lights, fog and cameras', 'Shift+L'),
  figure: binding('View', 'Human figure', 'U'),
} satisfies Record<string, Binding>;

export type ActionName = keyof typeof KEY_TABLE;

const ACTIONS = new Map(
  Object.entries(KEY_TABLE).flatMap(([name, { keys }]) =>
    keys.map((key) => [key, name as ActionName]),
  ),
);

export function actionOf(keys: string): ActionName | undefined {
  return ACTIONS.get(keys);
}
