/** Changed copies of the built-in shaders, where a user would put them. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { expect } from 'vitest';

import { homeFolder } from '../../src/main/home';
import { colorAt } from './view';

export const overrides = () => join(homeFolder(), 'shaders');

export const SMALL = { width: 32, height: 24 };

/** Gives the line that it changed. */
export function override(file, from, to, folder = overrides()) {
  const text = readFileSync(join('shaders', file), 'utf8');
  expect(text).toContain(from);
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), text.replace(from, to));
  return text.slice(0, text.indexOf(from)).split('\n').length;
}

export const PINK = [
  'display/tone.wgsl',
  'return toSrgb(',
  'return vec3f(1.0, 0.0, 1.0) + 0.0 * toSrgb(',
];
export const isPink = (picture) =>
  colorAt(picture, 3, 3)
    .map((level) => level > 250)
    .join() === 'true,false,true';
