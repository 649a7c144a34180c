import '../styles/audit.css';

import { CircleAlert, CircleCheck, MousePointerClick, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

import { formatLength, parseLength } from '../../../shared/document/units';
import type { AuditReport, Finding } from '../../../shared/protocol/audit';
import { capitalized, counted } from '../../../shared/wording';
import { IconButton } from '../controls/panel-parts';
import { enteredCreation, useDocument } from '../document';
import { TypedInput } from '../inspector/typed-input';
import { run } from '../session';
import { goTo, runAudit, selectShapeOf, useAudit } from './audit-store';

const MOST_ROWS = 500;

function PrintOptions(): ReactNode {
  const isForPrint = useAudit((state) => state.isForPrint);
  const minWall = useAudit((state) => state.minWall);
  const enter = (text: string): Promise<boolean> => {
    const typed = parseLength(text, 'mm') ?? 0;
    if (typed > 0) useAudit.setState({ minWall: typed });
    return Promise.resolve(typed > 0);
  };
  return (
    <>
      <label title="Also finds thin walls, loose islands and sealed voids">
        <input
          type="checkbox"
          checked={isForPrint}
          onChange={() => useAudit.setState({ isForPrint: !isForPrint })}
        />{' '}
        For printing
      </label>
      {isForPrint && (
        <label>
          Thinnest wall{' '}
          <TypedInput
            className="name-input"
            label="Thinnest wall"
            text={formatLength(minWall, 'mm')}
            enter={enter}
          />
        </label>
      )}
    </>
  );
}

function Row({ finding, isStale }: { finding: Finding; isStale: boolean }): ReactNode {
  const { severity, creation, group, message, node, shape } = finding;
  const isChosen = useAudit(({ chosen }) => chosen === finding);
  const Icon = severity === 'error' ? CircleAlert : TriangleAlert;
  return (
    <li aria-current={isChosen}>
      <button type="button" title="Go to this place" onClick={() => goTo(finding)}>
        <Icon size={14} className={severity} aria-label={severity} />
        <b>{group === null ? creation : `${creation} / ${group}`}</b>
        <span>{capitalized(message)}</span>
      </button>
      {node !== null && (
        // After an edit, its pointer may mean another node.
        <IconButton
          icon={MousePointerClick}
          label={`Select ${shape}`}
          disabled={isStale}
          onClick={() => selectShapeOf(finding)}
        />
      )}
    </li>
  );
}

function Findings({ report, isStale }: { report: AuditReport; isStale: boolean }): ReactNode {
  const { findings, solids } = report;
  if (findings.length === 0) {
    const triangles = solids.reduce((sum, solid) => sum + solid.triangles, 0);
    return (
      <p className="empty">
        <CircleCheck size={14} /> Nothing is wrong with {counted(triangles, 'triangle')}.
      </p>
    );
  }
  const rows = findings.slice(0, MOST_ROWS);
  const rest = report.errors + report.warnings - rows.length;
  return (
    <ul className="list" aria-label="Findings">
      {rows.map((finding, i) => (
        <Row key={i} finding={finding} isStale={isStale} />
      ))}
      {rest > 0 && <li className="rest">and {counted(rest, 'more place')}</li>}
    </ul>
  );
}

export function AuditPanel(): ReactNode {
  const last = useAudit((state) => state.last);
  const isRunning = useAudit((state) => state.isRunning);
  const entered = useDocument(enteredCreation);
  const isStale = useDocument(
    ({ document }) => !!last && document.creations !== last.document.creations,
  );
  const verdict =
    last && `${counted(last.report.errors, 'error')}, ${counted(last.report.warnings, 'warning')}`;
  return (
    <div className="audit" aria-busy={isRunning}>
      <header>
        <button
          type="button"
          className="button"
          data-focus
          disabled={isRunning}
          onClick={() => void runAudit()}
        >
          Audit the World
        </button>
        {entered !== undefined && (
          <button
            type="button"
            className="button"
            disabled={isRunning}
            onClick={() => void runAudit(entered)}
          >
            Audit “{entered}”
          </button>
        )}
        {isRunning && (
          <button type="button" className="button" onClick={() => void run('world.cancel', true)}>
            Cancel
          </button>
        )}
        <PrintOptions />
        <span aria-live="polite">
          {isRunning ? 'Auditing…' : isStale ? `${verdict}, before the last edit` : verdict}
        </span>
      </header>
      {last ? (
        <Findings report={last.report} isStale={isStale} />
      ) : (
        <p className="empty">An audit holds each baked mesh against its field.</p>
      )}
    </div>
  );
}
