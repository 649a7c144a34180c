/** An entry of the build that nothing runs. The bake's identity is all the code that it reaches. */
export { Bakery } from '../bake/bakery';
export { Sampling } from '../sampler/sampling';
