/** An entry of the build that nothing runs. The bake's identity is all the code that it reaches. */
export { NamedFiles } from '../assets/named-files';
export { Bakery } from '../bake/bakery';
export { Sampling } from '../sampler/sampling';
