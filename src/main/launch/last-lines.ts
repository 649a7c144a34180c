const MOST_LINES = 8;

/** A failure, and under it the end of the program's error output, less any stack trace. */
export function withLastLines(failure: string, output: string): string {
  const lines = output.split(/\r?\n/).filter((line) => line.trim() && !/^\s+at /.test(line));
  if (lines.length === 0) return failure;
  return [`${failure}:`, ...lines.slice(-MOST_LINES)].join('\n  ');
}
