/** The stated limits on a world. Input past one is refused. The format's reference page lists them. */
export const LIMITS = {
  fileBytes: 256 * 2 ** 20,
  /** Brackets within brackets, in the file's text. */
  textNesting: 128,
  /** Any length or coordinate. */
  metres: 1e6,
  /** The farthest that a query measures or casts. Past 46 km, a squared length outgrows 64 bits. */
  queryMetres: 25_000,
  /** In the file of one `kiln query`. */
  queryPoints: 1_000_000,
  /** Of one diagnosis: the placements that it examines, and the findings that it lists. */
  examined: 512,
  findings: 500,
  /** A scale factor lies between this and its reciprocal, in size. */
  scale: 1e6,
  /** Groups within groups. */
  scopeDepth: 32,
  modifiersPerNode: 8,
  nodesPerCreation: 100_000,
  bakeGroups: 256,
  /** In one creation. */
  slots: 1_024,
  /** Nodes with a `slot` in one skin. */
  skinMembers: 255,
  /** In one track. */
  keys: 10_000,
  /** Any time of a key. */
  seconds: 1e6,
  paints: 256,
  /** In one profile or path. */
  points: 10_000,
  /** Of a prism; and tips of a star, steps of stairs and starts of a thread. */
  sides: 1_000,
  /** Along one axis of a repeat. */
  repeatCount: 100_000,
  radialCount: 1_000,
  /** In a `logspherical`. */
  scaledCount: 256,
  /** In one noise. */
  octaves: 8,
  seed: 2 ** 31 - 1,
  /** In one seam of stairs. */
  edgeSteps: 64,
  materials: 65_535,
  fogVolumes: 4_096,
  /** Not a refusal: a view draws the nearest, and names the others. */
  fogVolumesInView: 32,
  /** Not a refusal: a view is lit by the brightest, and a warning counts the others. */
  lampsShaded: 16_384,
  sunsShaded: 16,
  placements: 2_000_000,
  /** Not a refusal: a view of more has no bounced light. */
  placementsTraced: 250_000,
  /** In one creation. */
  colliders: 1_024,
  /** Spawn points, and teleports. */
  places: 1_024,
  characters: 1_024,
  seats: 4,
  screens: 128,
  openings: 64,
  decals: 256,
  /** Not a refusal: a picture has the largest screens and openings, and as many decals. */
  facesInView: 64,
  /** Openings within openings. */
  openingDepth: 8,
  /** Not a refusal: a view looks through the largest, and names the others. */
  openingViews: 16,
  /** Besides the open one. Not a refusal: an opening into any more is blank. */
  farWorlds: 8,
  layouts: 64,
  /** In one layout. */
  panes: 16,
  cameraPoints: 256,
  /** Of one `kiln render --frames`. */
  filmFrames: 100_000,
  recordedTicks: 1_000_000,
  /** That one command makes or waits for. */
  ticks: 10_000_000,
  /** In a world that is played. */
  bodies: 4_096,
  /** Metres a second. Not a refusal in play: nothing goes faster. */
  speed: 200,
  /** Placements within placements. */
  parentDepth: 128,
  /** Instructions that reach one region, after copies are listed. */
  instructions: 400_000,
  /** From a creation's origin. Farther out, float32 has too few steps within a cell. */
  cellsFromOrigin: 2 ** 17,
  /** In all of a world's creations together, each counted once. */
  triangles: 40_000_000,
  /** In a 3MF, whose text must stay under the 4 GB of a plain zip. */
  zippedTriangles: 20_000_000,
  /** In one solid whose UVs are relaxed. A larger one's are projected. */
  unwrappedTriangles: 200_000,
  /** Of all the animations in one GLB. */
  exportedSamples: 2_000_000,
  /** In all the atlases of one exported file. */
  atlasTexels: 2 ** 28,
} as const;

/** On materials' images and shaders. docs/materials.md lists them. */
export const MATERIAL_LIMITS = {
  /** In one image's file. */
  pixels: 2 ** 25,
  /** A larger image is halved until it fits. */
  keptSide: 4096,
  /** In a world. */
  images: 128,
  imageBytes: 2 ** 30,
  shaders: 32,
  /** In one shader. */
  sliders: 16,
  sliderValue: 1e12,
  /** Of all of a shader's own loops together, at one point. */
  turns: 2048,
} as const;

/** On shader panes and videos. docs/shader-panes.md and docs/screens.md list them. */
export const PANE_LIMITS = {
  panes: 64,
  /** In pixels. */
  side: 2048,
  /** Not a refusal: in the passes of all that are seen together. Any further pane is blank. */
  pixels: 2 ** 25,
  /** In one file. */
  passes: 8,
  images: 4,
  videos: 32,
} as const;

/** On each file that a world names, and on what is made of it. docs/files.md lists them. */
export const FILE_LIMITS = {
  bytes: {
    mesh: 256 * 2 ** 20,
    image: 128 * 2 ** 20,
    font: 32 * 2 ** 20,
    drawing: 16 * 2 ** 20,
    texture: 128 * 2 ** 20,
    shader: 64 * 2 ** 10,
    video: 64 * 2 ** 20,
    world: LIMITS.fileBytes,
  },
  /** With every copy in a GLB written out. */
  triangles: 5_000_000,
  /** Of one face of an OBJ. */
  faceCorners: 10_000,
  /** In a mesh's brick. A mesh that would need more is sampled more coarsely. */
  samples: 12_000_000,
  /** That the cell asks for, along a mesh's longest side. */
  samplesAcross: 16_384,
  pixels: 4097 ** 2,
  /** A WOFF's or WOFF2's tables, unpacked. */
  unpackedFontBytes: 64 * 2 ** 20,
  /** For making the outlines of one text or SVG. */
  outlineSeconds: 30,
  /** In one text. */
  characters: 2_000,
  /** In an SVG, with every `use` written out. */
  elements: 100_000,
  /** Elements within elements. */
  elementDepth: 128,
  /** In the outlines of one text or SVG, once curves are divided. */
  corners: 200_000,
} as const;

/** On one connection to a host. docs/limits.md lists them. */
export const MESSAGE_LIMITS = {
  /** The editor makes a few for each frame of its display. */
  callsPerSecond: 10_000,
} as const;
