import { LIMITS, PANE_LIMITS } from '../../limits';
import { byName } from '../schema-parts';
import { decalSchema, openingSchema, screenSchema } from './faces';
import { layoutSchema } from './layout';
import { shaderPaneSchema } from './shader-pane';

/** Of a world. */
export const viewKeys = {
  screens: byName(screenSchema, LIMITS.screens).describe(
    'By name. Rectangles that show a picture, and give its light.',
  ),
  openings: byName(openingSchema, LIMITS.openings).describe(
    'By name. Mirrors, windows and portals.',
  ),
  decals: byName(decalSchema, LIMITS.decals).describe(
    'By name. Text that is printed on the surfaces behind it, with no bake.',
  ),
  shaderPanes: byName(shaderPaneSchema, PANE_LIMITS.panes).describe(
    'By name. Pictures that your own WGSL draws.',
  ),
  layouts: byName(layoutSchema, LIMITS.layouts).describe('By name. Ways to divide the view.'),
};
