/** Gives a device the images, texts, videos and shaders of a world's faces, and says what is wrong with them. */
import type { World } from '../../shared/document/schema';
import type { Screen, Writing } from '../../shared/document/views/faces';
import type { Input } from '../../shared/document/views/shader-pane';
import { PANE_LIMITS } from '../../shared/limits';
import type { ShaderStanding } from '../../shared/protocol/materials';
import type { Problem } from '../../shared/protocol/status';
import { type FaceApi, PANE_PROGRAM } from '../../shared/protocol/views';
import { messageOf } from '../../shared/refusal';
import { idOfImage, idOfWriting } from '../../shared/views/writing';
import { quoted, suggestion } from '../../shared/wording';
import type { MaterialFile, MaterialFiles } from '../assets/material-files';
import { ImageFeed } from '../materials/image-feed';
import { strayValues } from '../materials/material-feed';
import { ShaderFeed } from '../materials/shader-feed';
import type { OpenWorld } from '../open-world';
import { BUILT_IN, type Sources } from '../shaders/sources';
import type { PaneFacts } from './pane-dialect';

/** For checking files with no device. */
export const NO_FACE_DEVICE: FaceApi = {
  addFaceImage: () => Promise.resolve(),
  addFaceVideo: () => Promise.resolve(),
  addPaneShader: () => Promise.resolve([]),
  keepFaceFiles: () => undefined,
};

/** With what the messages call it. */
type User = readonly [who: string, Screen | Input | (Writing & { readonly type: 'text' })];

function usersIn({ screens = {}, decals = {}, shaderPanes = {} }: World): User[] {
  return [
    ...Object.entries(screens).map(([name, screen]): User => [`screen ${quoted(name)}`, screen]),
    ...Object.entries(decals).map(([name, decal]): User => [
      `decal ${quoted(name)}`,
      { ...decal, type: 'text' },
    ]),
    ...Object.entries(shaderPanes).flatMap(([name, { images = {} }]) =>
      Object.values(images).map((input): User => [`shader pane ${quoted(name)}`, input]),
    ),
  ];
}

/** Sends each version of some files once, and remembers why one could not be. */
class Deliveries {
  outcomes = new Map<string, { file: MaterialFile; fault?: string }>();

  get held(): string[] {
    return [...this.outcomes].flatMap(([id, { fault }]) => (fault ? [] : id));
  }

  async send(
    wanted: Map<string, readonly [MaterialFile, deliver: () => Promise<void>]>,
  ): Promise<void> {
    const outcomes: Deliveries['outcomes'] = new Map();
    for (const [id, [file, deliver]] of wanted) {
      const known = this.outcomes.get(id);
      const fault =
        known?.file === file ? known.fault : await deliver().then(() => undefined, messageOf);
      outcomes.set(id, { file, fault });
    }
    this.outcomes = outcomes;
  }
}

export class FaceFeed {
  /** Files that are not in use as they are written. */
  faults: readonly string[] = [];
  /** Values that have no effect as they are written. */
  notes: readonly string[] = [];
  readonly shaders: ShaderFeed<PaneFacts>;

  private images!: ImageFeed;
  private writings!: Deliveries;
  private videos!: Deliveries;
  /** By file: the images that the version in use declares. */
  private readonly declared = new Map<string, readonly string[]>();

  constructor(private readonly device: FaceApi) {
    this.shaders = new ShaderFeed({
      most: PANE_LIMITS.panes,
      users: "a world's shader panes",
      pardon: 'pipeline.reload',
      async splice(file, sources) {
        const [{ splice }, { OF_PANES }] = await Promise.all([
          import('../materials/splice'),
          import('./pane-dialect'),
        ]);
        return splice(OF_PANES, file, PANE_PROGRAM, sources);
      },
      add: async (shader) => {
        const errors = await device.addPaneShader(shader);
        if (errors.length === 0) this.declared.set(shader.file, shader.images);
        return errors;
      },
    });
    this.restart(false);
  }

  get standings(): ShaderStanding[] {
    return this.shaders.standings.map((each) => ({
      ...each,
      images: each.sliders && this.declared.get(each.file),
    }));
  }

  /** None stops a picture: a face does without what is broken. */
  get problems(): Problem[] {
    return [...this.faults, ...this.notes].map((message) => ({ severity: 'warning', message }));
  }

  /** The device holds nothing any longer. */
  restart(wasLost: boolean): void {
    this.images = new ImageFeed({ addMaterialImage: (image) => this.device.addFaceImage(image) });
    [this.writings, this.videos] = [new Deliveries(), new Deliveries()];
    this.shaders.restart(wasLost);
  }

  /** Sends what the device lacks. One call must end before the next begins. */
  async send(
    { path, document }: Pick<OpenWorld, 'path' | 'document'>,
    files: MaterialFiles,
    sources: Sources = BUILT_IN,
  ): Promise<void> {
    const { images, writings, videos, shaders } = this;
    const [users, panes] = [usersIn(document), Object.entries(document.shaderPanes ?? {})];
    const named = (type: 'image' | 'video'): string[] => [
      ...new Set(users.flatMap(([, user]) => (user.type === type && user.file ? user.file : []))),
    ];
    const texts = users.flatMap(([, user]) =>
      user.type === 'text' && /\S/.test(user.text) ? user : [],
    );
    await Promise.all([
      images.send(
        named('image').map((file) => ({ file, id: idOfImage(file), use: 'color' })),
        files,
      ),
      writings.send(
        new Map(texts.map((text) => [idOfWriting(text), this.deliveryOfText(text, files)])),
      ),
      videos.send(
        new Map(
          named('video')
            .slice(0, PANE_LIMITS.videos)
            .map((file) => [file, this.deliveryOfVideo(files.named('video', file))]),
        ),
      ),
      shaders.send(
        panes.flatMap(([, { file }]) => file || []),
        files,
        sources,
      ),
    ]);
    const kept = {
      images: [...images.sent.keys(), ...writings.held],
      videos: videos.held,
      shaders: shaders.working,
    };
    await Promise.resolve(this.device.keepFaceFiles(kept));

    const about = (who: string, messages: readonly (string | undefined)[]): string[] =>
      messages.flatMap((message) => (message ? `${path}: ${who}: ${message}` : []));
    this.faults = [
      ...users.flatMap(([who, user]) => about(who, [this.faultOf(user)])),
      ...panes.flatMap(([name, { file = '' }]) =>
        about(`shader pane ${quoted(name)}`, [shaders.outcomes.get(file)?.fault]),
      ),
    ];
    this.notes = panes.flatMap(([name]) =>
      about(`shader pane ${quoted(name)}`, this.straysOf(document, name)),
    );
  }

  private faultOf(user: User[1]): string | undefined {
    if (user.type === 'image') return this.images.faults.get(idOfImage(user.file ?? ''));
    if (user.type === 'text') return this.writings.outcomes.get(idOfWriting(user))?.fault;
    if (user.type !== 'video' || !user.file) return undefined;
    const outcome = this.videos.outcomes.get(user.file);
    return outcome ? outcome.fault : `a world may play at most ${PANE_LIMITS.videos} videos`;
  }

  private straysOf({ shaderPanes = {}, cameras = {} }: World, name: string): string[] {
    const pane = shaderPanes[name];
    const { sliders, fault } = this.shaders.outcomes.get(pane.file ?? '') ?? {};
    if (!sliders || fault) return [];
    const [declared, given] = [this.declared.get(pane.file!) ?? [], Object.keys(pane.images ?? {})];
    const isSupplied = (image: string): boolean =>
      given.includes(image) || Object.hasOwn(cameras, image) || Object.hasOwn(shaderPanes, image);
    return [
      ...strayValues(pane, sliders),
      ...given.flatMap((image) =>
        declared.includes(image)
          ? []
          : `${pane.file} has no image ${quoted(image)}. ${suggestion(image, declared)}`.trim(),
      ),
      ...declared.flatMap((image) =>
        isSupplied(image)
          ? []
          : `image ${quoted(image)} is black: "images" lacks it, and no camera or pane has its name`,
      ),
    ];
  }

  private deliveryOfText(text: Writing, files: MaterialFiles): [MaterialFile, () => Promise<void>] {
    const font = files.named('font', text.font ?? '');
    const deliver = async (): Promise<void> => {
      const { width, height, levels, mean } = await font.inscription(text);
      await this.device.addFaceImage({
        id: idOfWriting(text),
        use: 'data',
        width,
        height,
        levels,
        mean,
      });
    };
    return [font, deliver];
  }

  private deliveryOfVideo(file: MaterialFile): [MaterialFile, () => Promise<void>] {
    const deliver = async (): Promise<void> => {
      // A copy, since shared memory cannot be sent to a page.
      const bytes = file.readable().bytes.slice();
      await this.device.addFaceVideo({ file: file.name, bytes }).catch((error: unknown) => {
        throw new Error(`${file.subject}: ${messageOf(error)}`);
      });
    };
    return [file, deliver];
  }
}
