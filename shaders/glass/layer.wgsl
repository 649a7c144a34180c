// Glass is culled and drawn apart from the rest. With the feature off, it is drawn as if opaque.

override HAS_GLASS = false;
// Whether this cull is the glass's. Its thickness needs both sides, so then no triangle is left out for
// facing away.
override DRAWS_GLASS = false;
