/** A report in words, for the console and the panel. */
import {
  type Comparison,
  COMPARISONS,
  type SceneFinding,
  type SceneReport,
} from '../protocol/diagnostics';
import { counted, quoted, table } from '../wording';

export const COMPARISON_TITLES: Readonly<Record<Comparison, string>> = {
  'collider-field': 'collider against field',
  'field-mesh': 'field against mesh',
  coincidence: 'coinciding faces',
  support: 'ground against mesh',
};

export const OUTCOMES = ['red', 'clean', 'unknown', 'enclosed'] as const;

const MOST_LINES = 50;

export function headlineOf({
  view,
  tick,
  findings,
  unlisted,
  coverage,
  contacts,
}: SceneReport): string {
  if (view === 'contacts' && tick === null) return 'no contacts, since nothing is playing';
  const { examined, baking, leftOut } = coverage;
  return [
    `${counted(findings.length + unlisted, 'finding')} in ` +
      (view === 'contacts'
        ? `${counted(contacts.length, 'contact')} of tick ${tick}`
        : counted(examined, 'placement')),
    ...(baking > 0 ? [`${counted(baking, 'placement')} still baking`] : []),
    ...(leftOut > 0 ? [`${counted(leftOut, 'farther placement')} left out`] : []),
  ].join('; ');
}

/** Those that had any witness. */
export function comparisonsOf({ coverage: { comparisons } }: SceneReport): Comparison[] {
  return COMPARISONS.filter((name) => OUTCOMES.some((outcome) => comparisons[name][outcome] > 0));
}

function lineOf({ number, placement, creation, solid, message }: SceneFinding): string {
  const group = solid === null ? '' : `, bake group ${quoted(solid)}`;
  return `${number}. placement ${placement} (${quoted(creation)}${group}): ${message}`;
}

export function reportText(report: SceneReport): string {
  const { findings, unlisted, coverage } = report;
  const rows = comparisonsOf(report).map((name) => [
    COMPARISON_TITLES[name],
    ...OUTCOMES.map((outcome) => coverage.comparisons[name][outcome]),
  ]);
  const rest = findings.length + unlisted - MOST_LINES;
  return [
    headlineOf(report),
    ...findings.slice(0, MOST_LINES).map(lineOf),
    ...(rest > 0 ? [`and ${counted(rest, 'more finding')}`] : []),
    ...(rows.length > 0 ? [table(['witnesses', ...OUTCOMES], rows)] : []),
  ].join('\n');
}
