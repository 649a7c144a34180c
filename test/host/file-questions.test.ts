import { expect, test } from 'vitest';

import { FILE_QUESTIONS, stemOf, suggestedName } from '../../src/shared/protocol/file-questions';

test('typing over a suggested name keeps the whole of its ending', () => {
  for (const question of Object.values(FILE_QUESTIONS).filter(({ saves }) => saves))
    expect(stemOf(suggestedName('yard.v2.world.json', question))).toBe('yard.v2');
});
