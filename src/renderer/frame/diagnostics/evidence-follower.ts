import {
  type Evidence,
  type EvidenceRequest,
  requestOf,
} from '../../../shared/protocol/diagnostics';
import type { ViewState } from '../../../shared/protocol/messages';
import { messageOf } from '../../../shared/refusal';

export interface EvidenceOutcome {
  /** Null while no overlay is on, or none has come for it. */
  readonly evidence: Evidence | null;
  /** Why the host could not give it. */
  readonly refusal?: string;
}

export interface EvidenceEvents {
  /** Asks the host. Null if the edition that the request knows still holds. */
  diagnose?(request: EvidenceRequest): Promise<Evidence | null>;
  onEvidence?(outcome: EvidenceOutcome): void;
}

/** Keeps a view's evidence in step with the world. One request is out at a time, for the newest. */
export class EvidenceFollower {
  outcome: EvidenceOutcome = { evidence: null };

  private request: EvidenceRequest | undefined;
  private wanted = '';
  /** The round that has yet to begin, and the end of all that have. */
  private queued: Promise<void> | undefined;
  private running = Promise.resolve();

  constructor(
    private readonly events: EvidenceEvents,
    private readonly show: (evidence: Evidence | null) => void,
  ) {}

  follow(state: ViewState): void {
    const request = (this.request = state.overlay ? requestOf(state.overlay, state) : undefined);
    const isPartial = (this.outcome.evidence?.report.coverage.leftOut ?? 0) > 0;
    const wanted = request
      ? JSON.stringify({ ...request, around: isPartial && request.around })
      : '';
    if (wanted === this.wanted) return;
    this.wanted = wanted;
    void this.renew();
  }

  /** Resolves when it has evidence of the world as that was at the call, or later. */
  renew(): Promise<void> {
    if (!this.request && !this.outcome.evidence && !this.outcome.refusal) return Promise.resolve();
    return (this.queued ??= this.running = this.running.then(() => this.ask()));
  }

  private async ask(): Promise<void> {
    this.queued = undefined;
    const { request, outcome: before } = this;
    try {
      const known = before.evidence?.edition;
      const fresh = request && (await this.events.diagnose?.({ ...request, known }));
      if (request && !fresh) return;
      this.outcome = { evidence: (this.request && fresh) ?? null };
    } catch (error) {
      this.outcome = { evidence: null, refusal: messageOf(error) };
    }
    this.show(this.outcome.evidence);
    this.events.onEvidence?.(this.outcome);
  }
}
