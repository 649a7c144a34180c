import { scratchFolder } from './kiln';

/** The global setup of both test runners: no test reads or writes the user's own Kiln folder. */
export default function setup() {
  const home = scratchFolder();
  process.env.KILN_HOME = home.folder;
  return home.remove;
}
