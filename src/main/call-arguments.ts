/** What a page's calls may carry, for those that do not check their own arguments. */
import { z } from 'zod';

import { metres, triple } from '../shared/field/parameters';
import { OVERLAYS } from '../shared/protocol/diagnostics';
import { QUALITIES } from '../shared/protocol/features';
import { Refusal } from '../shared/refusal';
import { selectionSchema } from './edit/editor-link';

const [text, vector] = [z.string(), triple(z.number())];
const shown = z.object({ isolated: z.array(z.number()), hiddenGroups: z.array(text) });

const ARGUMENTS: Readonly<Record<string, readonly z.ZodType[]>> = {
  begin: [text],
  edit: [text],
  replaceText: [text],
  run: [text],
  folder: [text],
  shaderText: [text],
  saveShader: [text, text],
  paneText: [text],
  savePane: [text, text],
  sketch: [text],
  creationBounds: [text],
  lookFrom: [triple(metres)],
  rememberQuality: [z.enum([...QUALITIES, 'auto'])],
  measure: [selectionSchema, z.number().optional()],
  cast: [
    z.unknown(),
    shown
      .extend({
        section: z.object({ point: vector, normal: vector }).nullable(),
        without: selectionSchema,
      })
      .partial(),
  ],
  diagnose: [
    shown.extend({
      view: z.enum(OVERLAYS),
      around: vector,
      preview: z
        .object({ time: z.number(), audition: z.object({ creation: text, clip: text }).optional() })
        .optional(),
      known: z.number().optional(),
    }),
  ],
};

type Call = (...args: unknown[]) => unknown;

/** The same functions, each of which first passes `admit` and has its arguments checked. */
export function guarded(functions: object, admit: () => void): object {
  const guard = ([name, call]: [string, Call]): [string, Call] => [
    name,
    (...args) => {
      admit();
      ARGUMENTS[name]?.forEach((schema, i) => {
        const { error } = schema.safeParse(args[i]);
        if (error) throw new Refusal(`${name}, argument ${i + 1}: ${z.prettifyError(error)}`);
      });
      return call(...args);
    },
  ];
  return Object.fromEntries(Object.entries(functions as Record<string, Call>).map(guard));
}
