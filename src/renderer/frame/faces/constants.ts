/** What the faces' shaders and their passes must agree on. `shaders/generated/` is written from it. */
import { INSCRIPTION_REACH } from '../../../shared/assets/outlines/inscription';
import { LIMITS } from '../../../shared/limits';

export const FACE_KINDS = ['plain', 'picture', 'letters', 'opening', 'sky'] as const;
export type FaceKind = (typeof FACE_KINDS)[number];

/** Of the screens' pictures that one dispatch binds, in `shaders/faces/pictures.wgsl`. A shader may have 16 textures. */
export const PICTURE_NAMES = [...'ABCDEFGHIJKL'].map((letter) => `picture${letter}`);

export const FACING = {
  /** In one picture, with the sky's. */
  FACES: LIMITS.facesInView + 1,
  /** For a bit of each of a world's screens and openings, and of its sky. */
  FACE_WORDS: Math.ceil((LIMITS.screens + LIMITS.openings + 1) / 32),
  PICTURES_TOGETHER: PICTURE_NAMES.length,
  LOOSE: 0xfffffffe,
  /** Values of the shaders' `Surface.face`. */
  STEADY_FACE: 1,
  LIVE_FACE: 2,
  VEILED_FACE: 255,
  /** In hundredths of its white: what a live screen is taken to show, for bounced light and until it has a picture. */
  STEADY_GLOW: 20,
  TINTED_BODIES: 512,
  INSCRIPTION_REACH,
} as const;
