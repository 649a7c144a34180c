/** One HTTP request for each run of commands. The answer is a line of JSON for each command. */
import { z } from 'zod';

export const requestSchema = z.object({
  text: z.string(),
  /** What the commands' paths are relative to. */
  folder: z.string(),
});

export type ControlRequest = z.output<typeof requestSchema>;

export const SECRET_HEADER = 'x-kiln-secret';
