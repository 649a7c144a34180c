declare namespace heap {
  /** The stub runtime has it, and the compiler's own types leave it out. */
  function reset(): void;
}
