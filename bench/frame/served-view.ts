/** A view in this process of a world that `kiln serve` holds in another, as the editor's page is. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';

import { WebSocket } from 'ws';

import { dawnDevice } from '../../src/cli/dawn';
import { Viewer } from '../../src/renderer/frame/viewer';
import type {
  HostApi,
  MeshChanges,
  PlacementChanges,
  Placements,
  SentPiece,
  ShownMesh,
  Size,
} from '../../src/shared/protocol/messages';
import { connect } from '../../src/shared/protocol/port';
import { socketPort } from '../../src/shared/protocol/socket-port';

/** What the host sent, for a peer to draw too. */
export interface Received {
  readonly pieces: Map<number, Uint32Array>;
  readonly meshes: Map<string, ShownMesh>;
  placements?: Placements;
}

class RecordingViewer extends Viewer {
  readonly received: Received = { pieces: new Map(), meshes: new Map() };

  override addPieces(pieces: readonly SentPiece[]): Promise<void> {
    for (const { id, words } of pieces) this.received.pieces.set(id, words);
    return super.addPieces(pieces);
  }

  override changeMeshes(changes: MeshChanges): Promise<void> {
    for (const mesh of changes.set) this.received.meshes.set(mesh.creation, mesh);
    return super.changeMeshes(changes);
  }

  override changePlacements(changes: PlacementChanges): void {
    this.received.placements ??= changes.set;
    super.changePlacements(changes);
  }
}

export interface ServedView {
  readonly viewer: RecordingViewer;
  /** Throws if a command fails. */
  run(commands: string): Promise<void>;
  close(): void;
}

export async function servedView(world: string, size: Size): Promise<ServedView> {
  const server = spawn(process.execPath, ['out/main/kiln.js', 'serve', world, '--no-cache'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const address = new URL(String(await once(server.stdout, 'data')).trim());
  const socket = new WebSocket(new URL('port', address), { origin: address.origin, maxPayload: 0 });
  await once(socket, 'open');
  const fail = (cause: string): never => {
    throw new Error(cause);
  };
  const viewer = new RecordingViewer(await dawnDevice(), size, {
    requestDevice: dawnDevice,
    onRebuilt: (_device, cause) => fail(cause),
    onError: fail,
  });
  const host = connect<HostApi>(socketPort(socket), viewer);
  await host.hello();
  return {
    viewer,
    async run(commands) {
      for (const { ok, text } of await host.run(commands)) if (!ok) fail(text);
    },
    close() {
      viewer.destroy();
      server.kill();
    },
  };
}
