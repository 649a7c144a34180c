/**
 * A target sets itself up, and gives a function of the dice and the input's number. That makes one input,
 * feeds it, and says whether it was taken. It throws if a law is broken.
 */
const from = (load, name) => async () => (await load())[name]();
const [files, meshes] = [() => import('./pictures'), () => import('./meshes')];

export const TARGETS = {
  console: from(() => import('./console'), 'consoleText'),
  world: from(() => import('./documents'), 'world'),
  recording: from(() => import('./documents'), 'recording'),
  stl: from(meshes, 'stl'),
  obj: from(meshes, 'obj'),
  glb: from(meshes, 'glb'),
  svg: from(() => import('./svg'), 'svg'),
  png: from(files, 'png'),
  photo: from(files, 'photo'),
  shaders: from(() => import('./shaders'), 'shaders'),
  store: from(() => import('./store'), 'store'),
  journal: from(() => import('./journal'), 'journal'),
  protocol: from(() => import('./protocol'), 'protocol'),
  planted: from(() => import('./planted'), 'planted'),
};
