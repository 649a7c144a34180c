import { readText } from '../../main/files';
import { WORLD_SCHEMA } from '../../main/paths';
import { answer, type Printing } from '../terminal';

export default async function schema(options: Printing): Promise<void> {
  const text = await readText(WORLD_SCHEMA);
  answer(options, text.trimEnd(), JSON.parse(text));
}
