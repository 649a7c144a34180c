/** The package's `kiln/gpu-scene`. It needs only a `GPUDevice`, in a browser or in Node. */
export { GPUCommandGraph } from '../renderer/gpu/graph/command-graph';
export * from '../renderer/gpu/scene';
