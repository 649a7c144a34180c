import '../styles/audit.css';
import '../styles/findings.css';

import { CircleCheck, MousePointerClick } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { poseAt } from '../../../shared/diagnostics/approach';
import {
  COMPARISON_TITLES,
  comparisonsOf,
  headlineOf,
  OUTCOMES,
} from '../../../shared/diagnostics/summary';
import {
  INKS,
  OVERLAYS,
  type SceneFinding,
  type SceneReport,
} from '../../../shared/protocol/diagnostics';
import { DEBUG_VIEW_LABELS } from '../../../shared/protocol/picture-menus';
import { capitalized, counted } from '../../../shared/wording';
import { IconButton } from '../controls/panel-parts';
import { run } from '../session';
import { glideTo } from '../viewport/glide';
import { useViewport } from '../viewport/view-store';

const MEANINGS = {
  red: 'Witnesses that are off by more than their budget',
  clean: 'Witnesses within their budget: half the diagonal of a cell',
  unknown: 'Witnesses that could be neither cleared nor faulted',
  enclosed: 'Witnesses where nothing can reach, which are not judged',
};

function flyTo(finding: SceneFinding): void {
  const state = useViewport.getState().viewer?.state();
  if (state) void glideTo(poseAt(finding, state.pose, state.width / state.height));
}

/** Stays the same while an edit changes its number or its gap. */
function causeOf({ placement, kind, solid, collider, other, worst }: SceneFinding): string {
  return JSON.stringify([placement, collider ?? [kind, other ?? [solid, worst.position]]]);
}

function Findings({ report }: { report: SceneReport }): ReactNode {
  const [chosen, choose] = useState<string>();
  const { findings, unlisted } = report;
  if (findings.length === 0) {
    const isIdle = report.view === 'contacts' && report.tick === null;
    return (
      <p className="empty">
        {isIdle ? (
          'Start play to see its contacts.'
        ) : (
          <>
            <CircleCheck size={14} /> No witness is red.
          </>
        )}
      </p>
    );
  }
  return (
    <ul className="list" aria-label="Findings of the overlay">
      {findings.map((finding) => {
        const { number, placement, creation, solid, message } = finding;
        return (
          <li key={number} aria-current={chosen === causeOf(finding)}>
            <button
              type="button"
              title="Fly to this place"
              onClick={() => {
                choose(causeOf(finding));
                flyTo(finding);
              }}
            >
              <i style={{ borderColor: INKS.red }}>{number}</i>
              <b>{solid === null ? creation : `${creation} / ${solid}`}</b>
              <span>{capitalized(message)}</span>
            </button>
            <IconButton
              icon={MousePointerClick}
              label={`Select placement ${placement}`}
              onClick={() => void run(`world.select ${placement}`, true)}
            />
          </li>
        );
      })}
      {unlisted > 0 && <li className="rest">and {counted(unlisted, 'more finding')}</li>}
    </ul>
  );
}

function Witnesses({ report }: { report: SceneReport }): ReactNode {
  const names = comparisonsOf(report);
  if (names.length === 0) return null;
  return (
    <table aria-label="Witnesses">
      <thead>
        <tr>
          <td />
          {OUTCOMES.map((outcome) => (
            <th
              key={outcome}
              title={MEANINGS[outcome]}
              style={{ color: outcome === 'enclosed' ? undefined : INKS[outcome] }}
            >
              {capitalized(outcome)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {names.map((name) => (
          <tr key={name}>
            <th scope="row">{capitalized(COMPARISON_TITLES[name])}</th>
            {OUTCOMES.map((outcome) => (
              <td key={outcome}>
                {report.coverage.comparisons[name][outcome].toLocaleString('en-US')}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function FindingsPanel(): ReactNode {
  const overlay = useViewport(({ view }) => view?.overlay ?? null);
  const focus = useViewport(({ view }) => view?.focus ?? false);
  const diagnosis = useViewport((state) => state.diagnosis);
  const evidence = diagnosis?.evidence?.report.view === overlay ? diagnosis.evidence : undefined;
  const waiting = overlay ? (diagnosis?.refusal ?? 'Examining…') : undefined;
  return (
    <div className="audit findings" aria-busy={!!overlay && !evidence && !diagnosis?.refusal}>
      <header>
        <div className="segments" role="group" aria-label="Overlay">
          {(['off', ...OVERLAYS] as const).map((name) => (
            <button
              key={name}
              type="button"
              data-focus={name === 'colliders' || undefined}
              aria-pressed={name === (overlay ?? 'off')}
              onClick={() => void run(`world.debug-view ${name}`, true)}
            >
              {name === 'off' ? 'Off' : DEBUG_VIEW_LABELS[name]}
            </button>
          ))}
        </div>
        <label title="Takes the colour out of all but the findings">
          <input
            type="checkbox"
            checked={focus}
            onChange={() => useViewport.getState().viewer?.change({ focus: !focus })}
          />{' '}
          Focus
          {focus && evidence?.footprints === null && ' (held off: too many red witnesses)'}
        </label>
        <span>{evidence ? capitalized(headlineOf(evidence.report)) : waiting}</span>
      </header>
      {evidence ? (
        <div className="findings-body">
          <Findings report={evidence.report} />
          <Witnesses report={evidence.report} />
        </div>
      ) : (
        <p className="empty">
          Colliders holds what bodies meet against what is drawn, and finds faces that coincide.
          Contacts does so for all that touches in play.
        </p>
      )}
    </div>
  );
}
