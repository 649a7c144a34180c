import { neat } from '../../shared/document/frames';
import { canonicalName } from '../../shared/document/json';
import { distanceOf, orbited, panned, type Pose } from '../../shared/geometry/pose';
import { LIMITS } from '../../shared/limits';
import { Refusal } from '../../shared/refusal';
import { poseOfCamera } from '../../shared/views/camera-motion';
import { MAIN_PANE } from '../../shared/views/layouts';
import { quoted } from '../../shared/wording';
import { entryNamed } from '../open-world';
import { startingCamera } from '../view/scene';
import type { ViewLink } from '../view/view-link';
import { add } from './add';
import { entryName, number, oneOf, optional, point } from './arguments';
import { type Answer, type Context, defineCommand, readyView, settledView } from './command';

const metres = number(-LIMITS.metres, LIMITS.metres);
const degrees = number(-3600, 3600);

/** What the first seat's pane shows, which may be one of the world's cameras. */
async function shownPose({ view }: ViewLink): Promise<Pose> {
  const { pose, override } = await view.state();
  const panes = override === null ? [] : await view.panes();
  return panes.find(({ name }) => name === MAIN_PANE)?.pose ?? pose;
}

/** In the form of an entry of the world's `cameras`, ready to paste. */
async function poseAnswer(link: ViewLink): Promise<Answer> {
  const { position, target, fov } = await shownPose(link);
  const [from, to] = [position, target].map((place) =>
    place.map((x) => Number(x.toFixed(4))).join(', '),
  );
  return {
    text: `{ "position": [${from}], "target": [${to}], "fov": ${fov} }`,
    data: { position, target, fov },
  };
}

/** A world with no camera is framed as its bakes end, so a script must see the pose after that. */
function posedView(context: Context): Promise<ViewLink> {
  return context.strict && !startingCamera(context.host.world)
    ? settledView(context)
    : readyView(context);
}

async function move(context: Context, change: (pose: Pose) => Pose): Promise<Answer> {
  const link = await posedView(context);
  const pose = change(await shownPose(link));
  if (distanceOf(pose) === 0) throw new Refusal('the position and the target are the same point');
  await link.view.change({ pose });
  return poseAnswer(link);
}

export const cameraCommands = [
  defineCommand({
    name: 'view.camera',
    summary: "Prints the view's pose, as an entry for the world's `cameras`.",
    args: {},
    run: async (_args, context) => poseAnswer(await posedView(context)),
  }),

  defineCommand({
    name: 'view.camera set',
    summary: 'Puts the camera at a point such as `[0, 2, 8]`. What is left out stays as it is.',
    args: { position: point, target: optional(point), fov: optional(number(0.1, 179)) },
    run: ({ position, target, fov }, context) =>
      move(context, (pose) => ({
        ...pose,
        position,
        target: target ?? pose.target,
        fov: fov ?? pose.fov,
      })),
  }),

  defineCommand({
    name: 'view.camera pan',
    summary: "Moves the camera and its target, in metres along the camera's own axes.",
    args: { right: metres, up: metres, forward: optional(metres) },
    run: ({ right, up, forward }, context) =>
      move(context, (pose) => panned(pose, right, up, forward)),
  }),

  defineCommand({
    name: 'view.camera orbit',
    summary: 'Moves the camera around its target, in degrees to the right and upward.',
    args: { right: degrees, up: optional(degrees) },
    run: ({ right, up = 0 }, context) => move(context, (pose) => orbited(pose, right, up)),
  }),

  defineCommand({
    name: 'view.camera projection',
    summary: 'Chooses between a lens and parallel rays.',
    args: { projection: oneOf(['perspective', 'orthographic']) },
    run: ({ projection }, context) =>
      move(context, (pose) => ({ ...pose, ortho: projection === 'orthographic' })),
  }),

  defineCommand({
    name: 'view.camera use',
    summary: "Takes the pose and the lens of one of the world's cameras.",
    args: { camera: entryName },
    async run({ camera }, context) {
      const { world } = context.host;
      const entry = entryNamed(world, 'camera', world.document.cameras, camera);
      await (await readyView(context)).view.change({ camera });
      return move(context, () => poseOfCamera(entry, 0));
    },
  }),

  defineCommand({
    name: 'view.camera store',
    summary:
      "Gives one of the world's cameras the view's pose, and adds it if there is none of that name.",
    args: { camera: entryName },
    async run({ camera }, context) {
      const [{ host }, pose] = [context, await shownPose(await posedView(context))];
      const keys = {
        position: pose.position.map(neat),
        target: pose.target.map(neat),
        fov: neat(pose.fov),
      };
      const name = canonicalName(camera);
      if (!Object.hasOwn(host.world.document.cameras ?? {}, name))
        return add(host, `Add camera ${quoted(name)}`, ['cameras'], keys, name);
      const ops = Object.entries(keys).map(([key, value]) => ({
        op: 'set' as const,
        path: ['cameras', name, key],
        value,
      }));
      host.edit(`Set camera ${quoted(name)} from the view`, ops);
      return { text: `set camera ${quoted(name)}`, data: keys };
    },
  }),

  defineCommand({
    name: 'view.camera frame',
    summary: "Fits the whole world into the picture, or a creation's first placement.",
    args: { creation: optional(entryName) },
    async run({ creation }, context) {
      const { world } = context.host;
      if (creation !== undefined) entryNamed(world, 'creation', world.document.creations, creation);
      const link = await (context.strict ? settledView(context) : posedView(context));
      await link.view.frame(creation);
      return poseAnswer(link);
    },
  }),
];
