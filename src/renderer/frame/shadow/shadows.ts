import { type Feature, LIT_VIEWS } from '../feature';
import { SunShadow } from './sun-shadow';

export const shadows: Feature = {
  name: 'shadows',
  gives: ['shadow', 'shadowMap', 'shadowSampler'],
  views: [...LIT_VIEWS, 'shadow'],
  isEnabled: ({ content }) => content.look.scene.render.shadows.enabled,
  start: ({ kit, cull, scale }) => new SunShadow(kit, cull, scale),
};
